// The commands that ask about the cursor, and the view that shows their answer.
import { commands, window, workspace } from 'vscode';
import type { Listing, ListName } from '../../../server/lsp/common/listing.ts';
import type { SymbolInfo } from '../../../server/queries/answers.ts';
import type { Query, Server } from './server.ts';
import { ListingView } from './view.ts';

const VIEW = 'knockon.results';

export class Results {
  private readonly view = new ListingView(VIEW, async () => this.listing);
  private query?: Query;
  private listing?: Listing;

  constructor(private readonly server: Server) {}

  async showAtCursor(of: ListName, params: object = {}): Promise<void> {
    const editor = window.activeTextEditor;
    if (editor?.document.uri.scheme !== 'file') return void window.showInformationMessage('Open a source file first.');
    const { line, character } = editor.selection.active;
    await this.show({
      ...params,
      of,
      textDocument: { uri: editor.document.uri.toString() },
      position: { line, character },
    });
  }

  async show(query: Query): Promise<void> {
    await this.ask(query);
    if (this.query) await commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  /** An answer stands until this is called, like the results of a search. */
  async refresh(): Promise<void> {
    if (this.query) await this.ask(this.query);
  }

  private async ask(query: Query): Promise<void> {
    const depth = query.of === 'radius' ? workspace.getConfiguration('knockon').get('depth') : undefined;
    try {
      const asking = () => this.server.list({ ...query, depth });
      this.listing = await window.withProgress({ location: { viewId: VIEW } }, asking);
    } catch (error) {
      const { message, data } = error as Error & { data?: { candidates?: SymbolInfo[]; parameter?: string } };
      // Notifications make links of what looks like Markdown.
      if (!data?.candidates) return void window.showWarningMessage(message.replaceAll('](', '] ('));
      const target = await choose(data.candidates);
      return target === undefined ? undefined : this.ask({ ...query, [data.parameter ?? 'target']: target });
    }
    // The cursor's position may mean something else after an edit.
    this.query = { ...query, target: this.listing.target };
    await commands.executeCommand('setContext', 'knockon.hasResults', true);
    this.view.refresh();
  }

  dispose(): void {
    this.view.dispose();
  }
}

async function choose(candidates: SymbolInfo[]): Promise<string | undefined> {
  const items = candidates.map(({ id, qualifiedName, kind, file, line }) => ({
    id,
    label: qualifiedName,
    description: `${kind}, ${file}:${line}`,
  }));
  return (await window.showQuickPick(items, { title: 'Which symbol?' }))?.id;
}
