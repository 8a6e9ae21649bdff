// Fixtures are one string of several files, with markers in front of identifiers:
//
//   //- src/user.ts
//   export interface User { «=email»email: string }
//   //- src/main.ts
//   user.«email»email; unknown.«?»email;
//
// `«=x»` declares the symbol labelled x, `«x»` is a reference to it (`«x,y»` to both), and `«?»`
// is a site that is reported as unbound.
import { expect } from 'vitest';
import { EdgeFlag } from '../../server/model/kinds.ts';
import { compareEarly } from './early.ts';
import { dump, edit, graphOf, where } from './graph.ts';

const MARKER = /«([^»]*)»/g;

/** Returns `files` without markers, and `markers` as `{ label, path, offset, line, column }`, 1-based. */
export function parseFixture(fixture) {
  const files = {};
  const markers = [];
  const [, indent] = /^([ \t]*)\/\/- /m.exec(fixture);
  const [, ...sections] = fixture.replaceAll(new RegExp(`^${indent}`, 'gm'), '').split(/^\/\/- (.+)\n/m);
  for (let index = 0; index < sections.length; index += 2) {
    const [path, marked] = [sections[index].trim(), sections[index + 1].replace(/[ \t]+$/, '')];
    files[path] = marked.replaceAll(MARKER, '');
    let removed = 0;
    for (const match of marked.matchAll(MARKER)) {
      const offset = match.index - removed;
      const lines = files[path].slice(0, offset).split('\n');
      const position = { path, offset, line: lines.length, column: lines.at(-1).length + 1 };
      for (const label of match[1].split(',')) markers.push({ label: label.trim(), ...position });
      removed += match[0].length;
    }
  }
  return { files, markers };
}

const place = ({ path, line, column }) => `${path}:${line}:${column}`;

/** Returns the `graph`, its `files` and `markers`, and `id(label)` for each declared label. */
export async function load(fixture) {
  const { files, markers } = parseFixture(fixture);
  const graph = await graphOf(files);
  const declared = (marker) => {
    const decl = graph.file(marker.path)?.decls.findLast((each) => each.key && each.nameStart === marker.offset);
    expect(decl, `a symbol declared at ${place(marker)}`).toBeDefined();
    return graph.idOf(decl);
  };
  const id = (label) => {
    const ids = [...new Set(markers.filter((marker) => marker.label === `=${label}`).map(declared))];
    expect(ids, `the symbols labelled ${label}`).toHaveLength(1);
    return ids[0];
  };
  return { graph, files, markers, id };
}

/**
 * Asserts that each labelled symbol has exactly the marked references, that just the `«?»` are unbound, that
 * no file is damaged unless `damaged` lists it, and that neither the parser's back end nor the order
 * of resolution changes the graph, and that early answers are the final ones. Returns what `load` does.
 */
export async function check(fixture, { damaged = [] } = {}) {
  const loaded = await load(fixture);
  const { graph, files, markers, id } = loaded;
  const marked = (label) => markers.filter((marker) => marker.label === label).map(place);
  const labels = new Set(markers.map(({ label }) => label.replace(/^=/, '')));
  expect(labels.size, 'markers in the fixture').toBeGreaterThan(0);

  const lines = dump(graph);
  expect(lines.filter((line) => line.includes('internal error'))).toEqual([]);
  expect(graph.files().flatMap((file) => (file.facts.damage.length > 0 ? file.path : []))).toEqual(damaged);
  const unbound = graph.files().flatMap((file) => graph.unboundIn(file.path).map((site) => where(file, site.start)));
  expect([...new Set(unbound)].toSorted(), 'unbound sites').toEqual(marked('?').toSorted());
  labels.delete('?');
  for (const label of labels) {
    const spelled = graph.incoming(id(label)).filter((edge) => !(edge.flags & EdgeFlag.Implicit));
    const found = new Set(spelled.map((edge) => where(edge.file, edge.start)));
    expect([...found].toSorted(), `references to ${label}`).toEqual(marked(label).toSorted());
  }
  expect(dump(await graphOf(files, { backend: 'wasm', order: (paths) => paths.toReversed() }))).toEqual(lines);
  await compareEarly(graph, files, [...labels].map(id));
  return loaded;
}

/**
 * For names that a framework derives: each symbol has exactly the marked uses in the files that are looked at, whether or
 * not they spell it. Also takes each file away and puts it back, which must give the graph of a clean build.
 */
export async function checkUses(fixture, isLookedAt = (_path) => true) {
  const loaded = await load(fixture);
  const { graph, files, markers, id } = loaded;
  for (const label of new Set(markers.map((marker) => marker.label.replace(/^=/, '')))) {
    const edges = graph.incoming(id(label)).filter(({ file }) => isLookedAt(file.path));
    const found = new Set(edges.map((edge) => where(edge.file, edge.start)));
    const marked = markers.filter((marker) => marker.label === label).map(place);
    expect([...found].toSorted(), `uses of ${label}`).toEqual(marked.toSorted());
  }
  const lines = dump(graph);
  expect(lines.filter((line) => line.includes('internal error'))).toEqual([]);
  for (const path of Object.keys(files)) {
    const without = (await edit(graph, { [path]: undefined })).graph;
    expect(dump(without), `without ${path}`).toEqual(dump(await graphOf({ ...files, [path]: undefined })));
    expect(dump((await edit(without, { [path]: files[path] })).graph), `with ${path} again`).toEqual(lines);
  }
  return loaded;
}
