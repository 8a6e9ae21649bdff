// `knockon/list`: answers as the editors draw them.
import { beforeAll, expect, it } from 'vitest';
import { fixtureRepo, marked, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const UNSURE = `
  //- src/unsure.ts
  export class Door { open() {} }
  export function twice(door: Door, other) {
    door.open(); door.open();
    other.open();
  }
`;
const repo = fixtureRepo(SHOP.trimEnd() + UNSURE, { git: true });
let editor;
beforeAll(async () => {
  editor = await startEditor(repo);
});

const list = (of, params) => editor.request('knockon/list', { of, ...params });
const outline = ({ sections }) =>
  Object.fromEntries(sections.map(({ title, rows }) => [title, rows.map(({ label, note }) => `${label} [${note}]`)]));

it('puts renamed consumers first, each at its identifier', async () => {
  const { title, summary, target, sections } = await list('usages', editor.at('=User'));
  expect([title, target]).toEqual(['Usages of User', 'src/user.ts::User::interface']);
  expect(summary).toMatch(/^\d+ consumers, \d+ sites in \d files, \d renamed\.$/);
  expect(sections.map(({ role }) => role)).toEqual(['renamed', 'sites']);
  const row = sections[0].rows.find((each) => editor.place(each) === marked(repo, 'alias')[0]);
  expect(row).toMatchObject({ label: 'export function send(to: Account) {', note: 'as Account', file: 'src/mail.ts' });
  expect(row.range.end.character - row.range.start.character).toBe('Account'.length);
});

it('gives a line one row, and keeps doubt apart from fact', async () => {
  const listing = await list('usages', { target: 'Door.open' });
  expect(outline(listing)).toEqual({
    Direct: ['door.open(); door.open(); [2 on this line]'],
    Possible: ['other.open(); [possible: receiver type unknown]'],
  });
  expect(listing.summary).toContain('May be incomplete');
});

it('lists a renaming export once', async () => {
  const rows = Object.values(outline(await list('usages', { target: 'User' }))).flat();
  expect(rows.filter((row) => row.includes('User as Account'))).toEqual([
    "export { User as Account } from './user'; [as Account, 2 on this line]",
  ]);
});

it('says when a limit has cut the rows', async () => {
  expect((await list('usages', { target: 'greet', limit: 1 })).summary).toContain('The first 1 are listed');
});

it('takes the radius of the symbol at a position, or else of the file', async () => {
  const impact = await list('radius', { ...editor.at('=greet'), depth: 2 });
  expect(impact.title).toBe('Impact of greet');
  expect(outline(impact)['Depth 2']).toEqual(["send({ email: 'a', name: 'b' }); [depth 2 via send]"]);
  const radius = await list('radius', editor.at('local'));
  expect(radius.title).toBe('Blast radius of src/mail.ts');
  expect(outline(radius).Dependencies).toContain('greet [dependency, depth 1]');
});

it('nests the steps of a flow under their callers', async () => {
  const { rows } = (await list('flows', { tree: true })).sections[0];
  const main = rows.find(({ label }) => label === 'main');
  expect(main.children).toMatchObject([{ label: 'send', children: [{ label: 'greet', kind: 'function' }] }]);
  expect(editor.place(main.children[0])).toBe(marked(repo, '=send')[0]);
});

it('lists tests', async () => {
  expect(outline(await list('tests', { target: 'greet' }))).toEqual({ Tests: ['greets [distance 1]'] });
});

it('lists what an unsaved edit broke before what it changed', async () => {
  expect(await list('diff')).toMatchObject({ summary: 'No symbol has changed.', sections: [] });
  await editor.open('src/user.ts', repo.files['src/user.ts'].replace('greet', 'welcome'));
  const { Broken, Changed } = outline(await list('diff'));
  expect(Broken).toContain("import { greet } from './user'; [greet was renamed to welcome]");
  expect(Changed).toEqual([expect.stringMatching(/^welcome \[renamed from greet, risk 0\.\d\d\]$/)]);
  await editor.close('src/user.ts');
});

it('refuses what cannot be listed', async () => {
  await expect(list('export')).rejects.toThrow(/must be one of usages/);
});
