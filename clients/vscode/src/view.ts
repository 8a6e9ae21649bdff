// A tree view of one query. VS Code asks for the rows only while the view is in sight.
import {
  CancellationTokenSource,
  EventEmitter,
  window,
  type CancellationToken,
  type TreeDataProvider,
  type TreeView,
} from 'vscode';
import type { Listing } from '../../../server/lsp/common/listing.ts';
import { itemsOf, type Item } from './items.ts';

type Load = (token: CancellationToken) => Promise<Listing | undefined>;

export class ListingView implements TreeDataProvider<Item> {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree: TreeView<Item>;
  private loading?: CancellationTokenSource;
  private items = Promise.resolve<Item[]>([]);

  constructor(
    id: string,
    private readonly load: Load,
  ) {
    this.tree = window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
  }

  refresh(): void {
    this.changed.fire();
  }

  getTreeItem(item: Item): Item {
    return item;
  }

  getChildren(parent?: Item): Item[] | Promise<Item[]> {
    if (parent) return parent.children ?? [];
    this.loading?.cancel();
    this.loading = new CancellationTokenSource();
    return (this.items = this.loadItems(this.loading.token));
  }

  private async loadItems(token: CancellationToken): Promise<Item[]> {
    const listing = await this.load(token).catch((error: Error) => error);
    // An empty answer would make the tree blink, and forget what was unfolded.
    if (token.isCancellationRequested) return this.items;
    if (listing instanceof Error) {
      this.tree.message = listing.message;
      return [];
    }
    const isTitled = listing && listing.title.toLowerCase() !== this.tree.title?.toLowerCase();
    this.tree.message = isTitled ? `${listing.title}: ${listing.summary}` : listing?.summary;
    return listing ? itemsOf(listing) : [];
  }

  dispose(): void {
    this.tree.dispose();
  }
}
