// The questions that may be answered early, each with its answer as plain data.
import { comparePlaces } from '../../server/queries/describe.ts';
import { impact } from '../../server/queries/impact.ts';
import { references, withRelatives } from '../../server/queries/references.ts';
import { mentionAt, resolveTarget } from '../../server/queries/target.ts';
import { finish } from '../../server/scheduler/task.ts';

const place = ({ file, start, nameStart }) => `${file.path}:${nameStart ?? start}`;

const declared = (graph, ids) => ids.flatMap((id) => graph.declarations(id).map(place)).toSorted();

function consumers(graph, target, options) {
  try {
    return finish(impact(graph, finish(resolveTarget(graph, { target })), options));
  } catch (error) {
    if (!error.data) throw error;
    return error.message;
  }
}

/** By the kind of question. `whole` only says where to ask. */
export function questionsAbout(whole, id) {
  const use = whole.incoming(id).toSorted(comparePlaces).at(-1);
  return {
    references: (graph) => [finish(references(graph, [id])).map(place), declared(graph, withRelatives(graph, [id]))],
    definition(graph) {
      const symbols = use ? (mentionAt(graph, use.file.path, use.start)?.symbols ?? []) : [graph.symbol(id)];
      return declared(
        graph,
        symbols.flatMap((symbol) => (symbol.decl ? symbol.id : [])),
      );
    },
    usages: (graph) => consumers(graph, id, { depth: 1 }),
    'usages by name': (graph) => consumers(graph, whole.symbol(id).name, { depth: 1 }),
    impact: (graph) => consumers(graph, id, {}),
    'impact of a rename': (graph) => consumers(graph, id, { change: 'rename' }),
  };
}
