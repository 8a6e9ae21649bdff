// Finds the files that have edges to a symbol, as the whole graph's index would: by its name in their text, and then by
// each name that an import or an export gives it.
import type { Entry } from '../graph/entry.ts';
import { ownId, type Decl, type SourceFile } from '../graph/source-file.ts';
import type { ExprId } from '../model/expr.ts';
import { compareText } from '../model/hash.ts';
import { DeclFlag, type EdgeKind } from '../model/kinds.ts';
import { linksOf } from '../resolve/database/links.ts';
import { forwarded, isForwarding } from '../resolve/evaluator/declarations.ts';
import { familyAt, languageOfFile } from '../resolve/database/inputs.ts';
import { EVERY_FILE, hasWord, type FileText } from '../resolve/sieve.ts';
import { targetId } from '../resolve/resolve-file.ts';
import type { Language } from '../resolve/rules.ts';
import { glanceOf, NEEDS_ALL, type Excerpt } from './excerpt.ts';

const IDENTIFIER = /^#?[\p{ID_Continue}$]+$/u;
const IMPORTS: readonly EdgeKind[] = ['imports', 're-exports'];

const folded = (text: string): string => text.replaceAll('-', '').toLowerCase();

export const isLoose = (file: SourceFile): boolean => file.isTemplate || glanceOf(file).isLoose(file.path);

export const sitesWhere = ({ facts }: SourceFile, test: (site: number) => boolean): number[] =>
  Array.from({ length: facts.siteCount }, (_, site) => site).filter(test);

/** The last name of an expression; '' if it ends in none. */
function nameOf({ facts, decls }: SourceFile, id: ExprId): string {
  const expr = facts.expr(id);
  if (expr.op === 'name' || expr.op === 'member') return expr.name;
  return expr.op === 'declaration' ? decls[expr.decl]!.name : '';
}

/** A local that is only another name for an import has the expression of that. */
export function sitesNaming(file: SourceFile, names: readonly string[]): number[] {
  const { facts } = file;
  const isNaming = (site: number) =>
    names.includes(nameOf(file, facts.callee(site))) || names.some((name) => hasWord(facts.site(site).name, name));
  return sitesWhere(file, isLoose(file) ? () => true : isNaming);
}

/** The files of a language that may have a site or a declaration of a name. */
export function spelling(
  excerpt: Excerpt,
  language: Language,
  name: string,
  among = EVERY_FILE,
): Promise<SourceFile[]> {
  const isLoosely = ({ path, text }: FileText) =>
    language.files.glance!.isLoose(path) && familyAt(path) === language.family && folded(text).includes(folded(name));
  return excerpt.sources(language, (each) => (hasWord(each.text, name) || isLoosely(each)) && among(each));
}

/** A link gives a file a second path, and so importers that do not spell its own. */
export function refuseLinked(excerpt: Excerpt, { path }: SourceFile): void {
  for (const real of linksOf(excerpt.view).byRealPath.keys())
    if (real === '' || path === real || path.startsWith(`${real}/`)) throw NEEDS_ALL;
}

function importers(excerpt: Excerpt, file: SourceFile): Promise<SourceFile[]> {
  const test = glanceOf(file).importing(file, excerpt.texts);
  if (!test) throw NEEDS_ALL;
  return excerpt.sources(languageOfFile(file), test);
}

async function bound(excerpt: Excerpt, sites: ReadonlyMap<SourceFile, number[]>, id: string): Promise<Entry[]> {
  await excerpt.bind(sites);
  const entries = Array.from(sites.keys(), ({ path }) => excerpt.part(path)!);
  return entries.filter((entry) => entry.edgesTo(id).length > 0).toSorted((a, b) => compareText(a.path, b.path));
}

/** The entries with an import of a file. Any other edge to its module is made only where `isHeld` says so. */
export async function importsOf(excerpt: Excerpt, file: SourceFile): Promise<Entry[]> {
  refuseLinked(excerpt, file);
  const lines = (user: SourceFile) =>
    sitesWhere(
      user,
      (site) => IMPORTS.includes(user.facts.site(site).kind) && user.facts.op(user.facts.callee(site)) === 'module',
    );
  const users = await importers(excerpt, file);
  return bound(excerpt, new Map(users.map((user) => [user, lines(user)])), ownId(file.module));
}

/** The entries with a site that spells a symbol, under any name. */
export async function usesOf(excerpt: Excerpt, decl: Decl, id: string): Promise<Entry[]> {
  const glance = glanceOf(decl.file);
  const among = decl.kind === 'module' ? undefined : glance.naming(decl, excerpt.texts);
  if (!among || !IDENTIFIER.test(decl.name)) throw NEEDS_ALL;
  const language = languageOfFile(decl.file);
  await excerpt.bind(new Map([[decl.file, []]]));
  refuseLinked(excerpt, decl.file);
  /** What the symbol may be called in each file. */
  const known = new Map<SourceFile, Set<string>>();
  const offers = new Set([decl]);
  const searched = new Set<string>();

  async function follow(file: SourceFile, name: string): Promise<void> {
    const names = known.get(file) ?? new Set<string>();
    if (names.has(name)) return;
    known.set(file, names.add(name));
    for (const alias of file.decls.filter((each) => isForwarding(each) && nameOf(file, each.type) === name)) {
      const leads = await excerpt.evaluate(language, (ev) =>
        forwarded(ev, alias).targets.some((target) => targetId(ev, target.decl) === id),
      );
      if (!leads) continue;
      if (alias.kind === 'export' || alias.flags & DeclFlag.Exported || alias.published.length > 0) offers.add(alias);
      await follow(file, alias.name);
    }
  }

  for (const offer of offers) {
    const { file, name, parent } = offer;
    const way = parent!.kind === 'module' || offer !== decl ? glance.offeredBy(offer) : 'name';
    if (!way || (way === 'file' && parent!.kind !== 'module')) throw NEEDS_ALL;
    // An import of a default export need not spell that word. Code that holds the module does.
    const users = way === 'file' ? await importers(excerpt, file) : [];
    const isSpelled = !searched.has(name) && (way === 'name' || (await isHeld(excerpt, file)));
    if (isSpelled) searched.add(name);
    const spellers = isSpelled ? await spelling(excerpt, language, name, among) : [];
    for (const each of [file, ...users, ...spellers]) await follow(each, name);
  }
  return bound(excerpt, new Map(Array.from(known, ([file, names]) => [file, sitesNaming(file, [...names])])), id);
}

/** Whether some code may have a module, or one that passes its exports on, in hand as a value. */
export async function isHeld(excerpt: Excerpt, start: SourceFile): Promise<boolean> {
  const glance = glanceOf(start);
  const files = new Set([start]);
  for (const file of files) {
    const holding = glance.isHeld(file);
    if (holding !== undefined) return holding;
    for (const entry of await importsOf(excerpt, file)) {
      for (const { site, kind } of entry.edgesTo(ownId(file.module))) {
        if (glance.takesModule(entry.source!, site)) return true;
        if (kind === 're-exports') files.add(entry.source!);
      }
    }
  }
  return false;
}
