import { beforeAll, expect, it } from 'vitest';
import { tempRepo } from '../support/process.ts';
import { eventually, fixtureRepo, marked, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const RULE = `
  //- knockon.toml
  [[rule]]
  name = "stores-stand-alone"
  kind = "forbid-dependency"
  from = "src/store.ts"
  to = "src/mail.ts"
`;

const repo = fixtureRepo(SHOP + RULE, { git: true });
const USER = repo.files['src/user.ts'];
const RENAMED = USER.replaceAll('greet', 'welcome');
let editor;
beforeAll(async () => {
  editor = await startEditor(repo, { args: ['--no-daemon'] });
  await editor.open('src/user.ts');
});

const shown = (code) =>
  Object.keys(repo.files)
    .toSorted()
    .flatMap((file) => editor.diagnostics(file).map((diagnostic) => ({ ...diagnostic, uri: editor.uri(file) })))
    .filter((diagnostic) => code === undefined || diagnostic.code === code);
const expectBroken = (places) => eventually(() => expect(shown('broken-site').map(editor.place)).toEqual(places));
const expectNone = () => eventually(() => expect(shown()).toEqual([]));

it('marks the sites that an unsaved rename breaks, in closed files, until they are mended or it is undone', async () => {
  await editor.change('src/user.ts', RENAMED);
  await expectBroken(marked(repo, 'greet'));
  await eventually(() => expect(shown('breaking-change').map(editor.place)).toEqual(marked(repo, '=greet')));
  const [summary] = shown('breaking-change');
  expect(summary.relatedInformation.map(({ location }) => editor.place(location))).toEqual(marked(repo, 'greet'));
  expect(shown('broken-site')[0]).toMatchObject({
    source: 'knockon',
    severity: 1,
    message: expect.stringContaining('greet'),
  });

  await editor.open('src/mail.ts', repo.files['src/mail.ts'].replaceAll('greet', 'welcome'));
  await expectBroken(marked(repo, 'greet').filter((place) => !place.startsWith('src/mail.ts')));
  await editor.close('src/mail.ts');
  await editor.change('src/user.ts', USER);
  await expectNone();
});

it('follows a setting, sent or pulled, without a restart', async () => {
  await editor.change('src/user.ts', RENAMED);
  await expectBroken(marked(repo, 'greet'));
  await editor.notify('workspace/didChangeConfiguration', { settings: { knockon: { diagnostics: false } } });
  await expectNone();
  editor.settings = { diagnostics: true };
  await editor.notify('workspace/didChangeConfiguration', { settings: null });
  await expectBroken(marked(repo, 'greet'));
  await editor.close('src/user.ts');
  await expectNone();
});

it('shows a new violation of a rule', async () => {
  await editor.open('src/store.ts', `import { send } from './mail';\n${repo.files['src/store.ts']}`);
  await eventually(() => expect(shown('stores-stand-alone')[0]).toMatchObject({ range: { start: { line: 0 } } }));
  await editor.close('src/store.ts');
  await expectNone();
});

it('shows a fault in knockon.toml at its line', async () => {
  repo.write({ 'knockon.toml': repo.files['knockon.toml'].replace('forbid-dependency', 'forbid-everything') });
  await eventually(() => expect(shown('config')).toMatchObject([{ range: { start: { line: 2 } } }]));
  repo.write({ 'knockon.toml': repo.files['knockon.toml'] });
  await expectNone();
});

it('follows the disk, and a commit that changes no file', async () => {
  repo.write({ 'src/user.ts': RENAMED });
  await expectBroken(marked(repo, 'greet'));
  repo.commit();
  await expectNone();
});

it('keeps what a branch has broken after a commit, unless the base is HEAD', async () => {
  const branch = fixtureRepo(SHOP, { git: true });
  branch.git('switch', '-c', 'work');
  branch.write({ 'src/user.ts': RENAMED });
  branch.commit();
  const own = await startEditor(branch, { args: ['--no-daemon'] });
  await eventually(() => expect(own.diagnostics('src/mail.ts')).toHaveLength(2));
  expect((await own.request('knockon/list', { of: 'diff' })).summary).toContain('4 sites broken');
  const configure = (base) => own.notify('workspace/didChangeConfiguration', { settings: { knockon: { base } } });
  await configure('HEAD');
  await eventually(() => expect(own.diagnostics('src/mail.ts')).toEqual([]));
  await configure('nowhere');
  await eventually(() => expect(own.received('window/showMessage')[0].message).toContain('unknown revision "nowhere"'));
});

it('says why it cannot start, even with diagnostics off, and starts once that is mended', async () => {
  const faulty = fixtureRepo(SHOP + RULE.replace('[[rule]]', '[[rule'));
  const quiet = await startEditor(faulty, {
    args: ['--no-daemon'],
    initialize: { initializationOptions: { diagnostics: false } },
  });
  await expect(quiet.references(quiet.at('=greet'))).rejects.toThrow('knockon.toml:1');
  await eventually(() =>
    expect(quiet.received('window/showMessage')).toMatchObject([
      { message: expect.stringContaining('knockon.toml:1') },
    ]),
  );
  faulty.write({ 'knockon.toml': undefined });
  expect(await quiet.references(quiet.at('=greet'))).toEqual(marked(faulty, 'greet'));
});

it('warns once, at the declaration, of a change whose uses could not be checked', async () => {
  const files = {
    'lib.py': 'class A:\n    def close(self): pass\n',
    'use.py': 'def f(a):\n    a.close()\n    a.close()\n',
  };
  const other = await startEditor(tempRepo(files, { git: true }), { args: ['--no-daemon'] });
  await other.open('lib.py', files['lib.py'].replace('close', 'shut'));
  await eventually(() =>
    expect(other.diagnostics('lib.py')).toMatchObject([
      {
        code: 'unchecked-change',
        severity: 2,
        range: { start: { line: 1, character: 8 } },
        message: 'A.close was renamed to A.shut: 2 places in 1 file could not be checked',
        relatedInformation: [1, 2].map((line) => ({
          location: { uri: other.uri('use.py'), range: { start: { line } } },
        })),
      },
    ]),
  );
  expect(other.diagnostics('use.py')).toEqual([]);
});

it("shows a compiler's errors in closed files, and leaves those of an open file to its own server", async () => {
  const files = {
    'a.ts': 'export interface Parcel { weight: number }\n',
    'b.ts': "import type { Parcel } from './a';\nexport const parcel: Parcel = { weight: 1 };\n",
  };
  const own = await startEditor(Object.assign(tempRepo(files, { git: true }), { files }), { args: ['--no-daemon'] });
  const expectCodes = (file, codes) =>
    eventually(() => expect(own.diagnostics(file).map(({ code }) => code)).toEqual(codes));
  await own.open('a.ts', files['a.ts'].replace('number', 'string'));
  await expectCodes('b.ts', ['broken-site']);
  await own.open('b.ts');
  await expectCodes('b.ts', []);
  await expectCodes('a.ts', ['breaking-change']);
});
