// An update does no I/O: it says which paths it wants, and goes on when it is given them.
import { describe, expect, it } from 'vitest';
import { Graph } from '../../server/graph/graph.ts';
import { originOf } from '../../server/model/paths.ts';
import { updateGraph } from '../../server/resolve/database/update.ts';
import { finish } from '../../server/scheduler/task.ts';
import { graphOf, inputOf, supply } from '../support/graph.ts';

const SCRIPT = { 'a.ts': 'export class A { run() {} }\n[new A()].map((a) => a.run());\n' };

async function step(graph, files) {
  const inputs = new Map();
  for (const [path, text] of Object.entries(files)) inputs.set(path, await inputOf(path, text));
  return finish(updateGraph(graph, inputs));
}

describe('an update', () => {
  it('wants the models of a new language, and resolves its files once they are there', async () => {
    const first = await step(Graph.of(), SCRIPT);
    expect(new Set(first.wanted.map(originOf))).toEqual(new Set(['model']));
    const second = await supply(first);
    expect(second.resolved).toEqual(['a.ts']);
    expect(second.graph.edgesIn('a.ts').map(({ name }) => name)).toContain('run');
  });

  it('wants an installed path when a site needs it, and only once', async () => {
    const first = await step(await graphOf(SCRIPT), { 'b.ts': "import 'left';" });
    expect(first.wanted).toEqual(['<installed>/npm/node_modules/left/']);
    const { graph } = await supply(await supply(first));
    expect((await step(graph, { 'c.ts': "import 'left';" })).resolved).toEqual(['c.ts']);
  });

  it('wants nothing for files that are no source', async () => {
    expect((await step(Graph.of(), { 'package.json': '{}' })).wanted).toBeUndefined();
  });
});
