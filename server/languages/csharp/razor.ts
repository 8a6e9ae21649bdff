// What Razor's views see of C#.
import type { SourceFile } from '../../graph/source-file.ts';
import { flatMap } from '../../model/collections.ts';
import { Space } from '../../model/kinds.ts';
import { dirOf } from '../../model/paths.ts';
import { NOTICE } from '../../model/template.ts';
import { INVOKED, prefixesOf, RazorField } from '../../../workers/languages/csharp/terms.ts';
import { shared } from '../../resolve/database/memo.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { Templates } from '../../resolve/kit/templates.ts';
import { itemOf } from './operators.ts';

/** Those of its own directives and of each `_ViewImports.cshtml` above it. `@namespace` gains a part for each folder. */
export const namespacesOfView = shared([], (ev: Evaluator, view: SourceFile): string[] => {
  const above = ev.view
    .templatesNamed('_ViewImports.cshtml')
    .filter(({ path }) => dirOf(path) === '' || view.path.startsWith(`${dirOf(path)}/`));
  return flatMap([view, ...above], ({ module, path }) => {
    const [root = '', ...usings] = RazorField.names.of(ev.view.child(module, NOTICE)[0]!);
    const folders = dirOf(view.path).slice(dirOf(path).length).split('/').filter(Boolean);
    return [...(root ? prefixesOf([root, ...folders].join('.')) : []), ...usings];
  });
});

export const templates = new Templates({
  renders: () => true,
  member: (ev, type, name, isCalled) => findMember(ev, type, name, Space.Value | (isCalled ? INVOKED : 0)),
  item: (ev, list) => itemOf(ev, list),
});
