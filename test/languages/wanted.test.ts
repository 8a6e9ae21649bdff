// An update does no I/O: it says which paths it wants, and goes on when it is given them.
import { describe, expect, it } from 'vitest';
import { Graph } from '../../server/graph/graph.ts';
import { originOf } from '../../server/model/paths.ts';
import { wantedText } from '../../server/resolve/database/inputs.ts';
import { updateGraph } from '../../server/resolve/database/update.ts';
import { finish } from '../../server/scheduler/task.ts';
import { dump, graphOf, inputOf } from '../support/graph.ts';

const SCRIPT = { 'a.ts': 'export class A { run() {} }\n[new A()].map((a) => a.run());\n' };
const PYTHON = { 'b.py': 'class B:\n    def run(self): pass\nfor b in list([B()]): b.run()\n' };

async function step(graph, files) {
  const inputs = new Map();
  for (const [path, text] of Object.entries(files)) inputs.set(path, await inputOf(path, text));
  return finish(updateGraph(graph, inputs));
}

const supply = ({ graph, wanted }) => step(graph, Object.fromEntries(wanted.map((path) => [path, wantedText(path)])));

describe('an update', () => {
  it('wants the models of a new language, and resolves its files once they are there', async () => {
    const first = await step(Graph.of(), SCRIPT);
    expect(first.resolved).toEqual([]);
    expect(new Set(first.wanted.map(originOf))).toEqual(new Set(['model']));
    const second = await supply(first);
    expect(second).toMatchObject({ resolved: ['a.ts'], wanted: [] });
    expect(second.graph.edgesIn('a.ts').map(({ name }) => name)).toContain('run');
  });

  it('does not keep the files of other languages waiting', async () => {
    const first = await step(await graphOf(SCRIPT), { 'c.ts': 'export {};', ...PYTHON });
    expect(first.resolved).toEqual(['c.ts']);
    const second = await supply(first);
    expect(second).toMatchObject({ resolved: ['b.py'], wanted: [] });
    expect(dump(second.graph)).toEqual(dump(await graphOf({ ...SCRIPT, ...PYTHON, 'c.ts': 'export {};' })));
  });

  it('wants nothing for files that are no source', async () => {
    expect((await step(Graph.of(), { 'package.json': '{}' })).wanted).toEqual([]);
  });
});
