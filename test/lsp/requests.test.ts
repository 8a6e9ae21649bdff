// The `knockon/*` requests, and their reference in docs/requests.md.
import fs from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { LIST_REQUEST } from '../../server/lsp/common/listing.ts';
import { DEFAULT_SETTINGS, DID_UPDATE, ROOT_REQUEST, SHOW_USAGES } from '../../server/lsp/common/protocol.ts';
import { REQUESTS } from '../../server/requests/index.ts';
import { knockon } from '../support/process.ts';
import { fixtureRepo, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const repo = fixtureRepo(
  `${SHOP.trimEnd()}\n  //- knockon.toml\n  [[rule]]\n  name = "acyclic"\n  kind = "no-cycles"\n`,
  { git: true },
);
let editor;
beforeAll(async () => {
  editor = await startEditor(repo);
});

it('advertises every request', () => {
  const methods = [...Object.keys(REQUESTS).map((name) => `knockon/${name}`), LIST_REQUEST, ROOT_REQUEST];
  expect(editor.capabilities.experimental.knockon.requests.toSorted()).toEqual(methods.toSorted());
});

it.each([
  ['usages', { target: 'User' }, ['usages', 'User']],
  ['impact', { target: 'User.email', depth: 2 }, ['impact', 'User.email', '--depth', '2']],
  ['dependencies', { target: 'main' }, ['deps', 'main']],
  ['path', { from: 'main', to: 'greet' }, ['path', 'main', 'greet']],
  ['radius', { files: ['src/mail.ts'] }, ['radius', 'src/mail.ts']],
  ['tests', { target: 'greet' }, ['tests', 'greet']],
  ['diff', {}, ['diff']],
])('answers knockon/%s as the command line does', async (name, params, args) => {
  expect(await editor.request(`knockon/${name}`, params)).toEqual((await knockon(repo, [...args, '--json'])).json);
});

it('takes a position, a document or a URI', async () => {
  expect((await editor.request('knockon/usages', editor.at('alias'))).target.id).toBe('src/user.ts::User::interface');
  expect((await editor.request('knockon/usages', editor.doc('src/user.ts'))).target.kind).toBe('module');
  const radius = await editor.request('knockon/radius', { files: ['src/mail.ts'] });
  expect(await editor.request('knockon/radius', editor.doc('src/mail.ts'))).toEqual(radius);
  expect(await editor.request('knockon/radius', { files: [editor.uri('src/mail.ts')] })).toEqual(radius);
  const { flows } = await editor.request('knockon/flows', editor.doc('src/store.ts'));
  expect(flows.map(({ name }) => name)).toEqual(['flush']);
});

it('fails with the cause, and with the candidates of an ambiguous target', async () => {
  const ambiguous = await editor.request('knockon/usages', { target: 'save' }).catch((error) => error);
  expect(ambiguous).toMatchObject({ code: -32803, data: { code: 'ambiguous-target', candidates: { length: 3 } } });
  await expect(editor.request('knockon/impact', { target: 'User', depth: 11 })).rejects.toThrow(/depth/);
  await expect(editor.request('knockon/usages', { ...editor.doc('src/user.ts'), position: 3 })).rejects.toThrow(
    /position/,
  );
  for (const method of ['knockon/nothing', 'textDocument/formatting']) {
    await expect(editor.request(method, editor.at('alias'))).rejects.toMatchObject({ code: -32601 });
  }
});

describe('the reference', () => {
  const page = fs.readFileSync(new URL('../../docs/requests.md', import.meta.url), 'utf8');
  const sections = new Map(
    page.split(/^#+ /m).map((text) => [text.slice(0, text.indexOf('\n')).replaceAll('`', ''), text]),
  );
  const firstColumn = (text) => Array.from(text.matchAll(/^\| `(\w+)`/gm), ([, name]) => name).toSorted();
  const EXAMPLES = {
    usages: { target: 'User' },
    impact: { target: 'User' },
    dependencies: { target: 'User' },
    path: { from: 'main', to: 'greet' },
    search: { query: 'User' },
    radius: { files: ['src'] },
  };

  it('has a section for each request and notification, and no other', () => {
    const documented = [...sections.keys()].filter((title) => title.startsWith('knockon/'));
    expect(documented.toSorted()).toEqual(
      [...editor.capabilities.experimental.knockon.requests, DID_UPDATE].toSorted(),
    );
    expect(page).toContain(SHOW_USAGES);
  });

  it.each(Object.entries(REQUESTS))(
    'has the summary, parameters and fields of %s',
    async (name, { summary, params }) => {
      const section = sections.get(`knockon/${name}`);
      expect(section.replaceAll('\n', ' ')).toContain(summary);
      expect(firstColumn(section)).toEqual(Object.keys(params.shape).toSorted());
      const result = section.slice(section.indexOf('Result:'));
      for (const field of Object.keys(await editor.request(`knockon/${name}`, EXAMPLES[name])))
        expect(result).toContain(`\`${field}\``);
    },
  );

  it('has every setting', () => {
    expect(firstColumn(sections.get('Options and settings'))).toEqual(
      ['companion', ...Object.keys(DEFAULT_SETTINGS)].toSorted(),
    );
  });
});
