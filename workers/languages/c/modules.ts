// C++ modules. An import is read as an `#include` of the files that export the module.
import { CField, MODULE_MARK, Published, Wildcard } from './terms.ts';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { MODULE, type Range } from '../../facts/builder.ts';
import type { Context } from './context.ts';
import type { Token } from './tokens.ts';
import { baseOf } from '../../../server/model/paths.ts';

/** `specifier` has its quotes, its angle brackets or the mark of a module. */
export function includeFile(x: Context, specifier: string, at: Range): void {
  const header = x.b.add({ op: 'module', specifier });
  x.b.site(at, header, 'imports', EdgeFlag.Implicit).owner = MODULE;
  const wildcard = x.wildcard(Wildcard.Include, header, at, MODULE);
  const base = baseOf(specifier.slice(1, -1));
  CField.target.set(wildcard, specifier);
  wildcard.published = [Published.include(base), ...(x.at.inEnum ? [Published.enumerators(base)] : [])];
}

/** The first token is `export`, or is blank. */
export function moduleLine(x: Context, [exported, keyword, ...rest]: readonly Token[]): void {
  const name = rest.map(({ text }) => text).join('');
  if (name === '' || name === ':private') return;
  const at = { start: rest[0]!.start, end: rest.at(-1)!.end };
  if (/^["<]/.test(name)) return includeFile(x, name, { start: at.start + 1, end: at.end - 1 });
  if (keyword!.text === 'import')
    return includeFile(x, MODULE_MARK + (name.startsWith(':') ? x.unit.module : '') + name, at);
  x.unit.module = name.split(':')[0]!;
  // A unit that is neither the interface nor a partition sees the interface.
  if (exported!.text === '' && !name.includes(':')) includeFile(x, MODULE_MARK + name, at);
  else x.b.decls[MODULE]!.published = [Published.module(name)];
}
