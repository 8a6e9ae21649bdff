// The three parser back ends must give the same bytes, or the graph would depend on how knockon was installed.
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { roleOf } from '../../server/resolve/database/inputs.ts';
import { extract } from '../../workers/extract.ts';
import { reportsAllowed } from '../../workers/syntax/refusals.ts';
import { PROJECTS } from './projects.ts';

vi.mock('../../workers/syntax/refusals.ts', { spy: true });

const BACKENDS = ['addon', 'native', 'wasm'];

async function byEachBackend(dialect, text) {
  const results = [];
  for (const backend of BACKENDS) {
    const { facts, skipped } = await extract(dialect, text, backend);
    results.push(skipped ?? Buffer.from(facts).toString('base64'));
  }
  return results;
}

const NOISE = ['', '{', ')', '"', '/* ', '// 😀\r\n', '\0', '\ud83d', 'é', '\n\t', '<'];

describe.each(Object.entries(PROJECTS))('in %s', (_, project) => {
  const files = Object.entries(project).flatMap(([path, texts]) => {
    const role = roleOf(path);
    return role?.kind === 'source' ? texts.map((text) => ({ dialect: role.dialect, text })) : [];
  });

  it('whole and damaged files give the same facts', async () => {
    const edit = fc.record({ at: fc.nat(), cut: fc.nat(12), insert: fc.constantFrom(...NOISE) });
    const property = fc.asyncProperty(
      fc.constantFrom(...files),
      fc.array(edit, { maxLength: 3 }),
      async (file, edits) => {
        let { text } = file;
        for (const { at, cut, insert } of edits) {
          const offset = at % (text.length + 1);
          text = text.slice(0, offset) + insert + text.slice(offset + cut);
        }
        const [addon, ...others] = await byEachBackend(file.dialect, text);
        expect(others).toEqual([addon, addon]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

it.each(['', ' \n', '// only a comment', 'let a = /* inside */ 1; // 😀\r\nlet b = a;'])(
  'agree on %j',
  async (text) => {
    expect(new Set(await byEachBackend('typescript/ts', text)).size).toBe(1);
  },
);

it('refuse nesting at the same depth', async () => {
  const nested = (depth) => `package p\nvar a = ${'('.repeat(depth)}1${')'.repeat(depth)}\n`;
  const [within, past] = [
    await byEachBackend('go/source', nested(1496)),
    await byEachBackend('go/source', nested(1497)),
  ];
  expect(new Set(within).size).toBe(1);
  expect(within[0]).not.toContain(' ');
  expect(past).toEqual(BACKENDS.map(() => 'nested more than 1500 levels deep'));
});

it('give up on a file that takes too many steps, and then parse the next', async () => {
  const text = `package p\n${'var a = b(c)\n'.repeat(200)}`;
  for (const _ of BACKENDS) vi.mocked(reportsAllowed).mockReturnValueOnce(3);
  expect(await byEachBackend('go/source', text)).toEqual(BACKENDS.map(() => 'too tangled to parse'));
  const again = new Set(await byEachBackend('go/source', text));
  expect([again.size, again.has('too tangled to parse')]).toEqual([1, false]);
});
