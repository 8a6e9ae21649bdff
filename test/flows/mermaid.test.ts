import { describe, expect, it } from 'vitest';
import { renderMermaid } from '../../clients/cli/mermaid/render.ts';

/** A focus that one symbol in each of the files points at. */
function star(files) {
  const nodes = files.map((file, index) => ({ id: `${file}::f${index}`, label: `f${index}`, file }));
  return renderMermaid({
    nodes: [{ id: 'hub', label: 'hub', file: 'hub.ts', focus: true }, ...nodes],
    edges: nodes.map(({ id }) => ({ from: id, to: 'hub' })),
  });
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const labels = (text) => Array.from(text.matchAll(/^ *n\d+\["(.*)"\]/gm), ([, label]) => label);

describe('Mermaid', () => {
  it('keeps names as text', () => {
    const label = 'a"]; click <b>&`x` __init__ #1;\u001b';
    const text = renderMermaid({ nodes: [{ id: 'a', label, file: 'say "hi".ts' }], edges: [] });
    expect(labels(text)).toEqual(['a#quot;#93;#59; click #lt;b#gt;#38;#96;x#96; #95;#95;init#95;#95; #35;1#59; ']);
    expect(text).toContain('subgraph f0["say #quot;hi#quot;.ts"]');
  });

  it('draws a small graph symbol by symbol', () => {
    expect(labels(star(['a.ts', 'a.ts']))).toEqual(['hub', 'f0', 'f1']);
  });

  it('folds by file, and counts the links', () => {
    const text = star(times(40, (index) => `src/${index % 2}.ts`));
    expect(labels(text)).toEqual(['hub', 'src/0.ts<br>20 symbols', 'src/1.ts<br>20 symbols']);
    expect(text).toContain('n1 -->|"20"| n0');
  });

  it('folds by the deepest directories that fit', () => {
    const text = star(times(80, (index) => `src/${index % 2}/${index}/x.ts`));
    expect(labels(text)).toEqual(['hub', 'src/0/<br>40 symbols', 'src/1/<br>40 symbols']);
  });

  it('stays small when every file is at the root', () => {
    const found = labels(star(times(500, (index) => `${index}x.ts`)));
    expect(found.length).toBeLessThanOrEqual(30);
    expect(found.at(-1)).toMatch(/^elsewhere<br>47\d symbols/);
  });
});
