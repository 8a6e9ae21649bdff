import { beforeAll, describe, expect, it } from 'vitest';
import { fixtureRepo, marked, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const repo = fixtureRepo(SHOP);
let editor;
beforeAll(async () => {
  editor = await startEditor(repo, { args: ['--no-daemon'] });
});

const names = (items) => items.map(({ name }) => name);

describe('references', () => {
  it('follow a renamed export, in files that are not open', async () => {
    const found = await editor.references(editor.at('=User'));
    expect(found.filter((place) => !marked(repo, 'new').includes(place))).toEqual(marked(repo, 'User'));
    expect(await editor.references(editor.at('alias'))).toEqual(found);
  });

  it('include the declaration when asked to', async () => {
    expect(await editor.references(editor.at('email'))).toEqual(marked(repo, 'email'));
    expect(await editor.references(editor.at('email'), true)).toEqual(marked(repo, 'email', '=email'));
  });

  it('have exactly the identifier as their range, in UTF-16 units', async () => {
    const { textDocument, position } = editor.at('astral');
    const range = { start: position, end: { ...position, character: position.character + 'email'.length } };
    expect(await editor.request('textDocument/references', editor.at('=email'))).toContainEqual({
      ...textDocument,
      range,
    });
  });

  it('are empty for a local, past the end of a file, and in an unknown file', async () => {
    const position = { line: 500, character: 0 };
    expect(await editor.references(editor.at('local'))).toEqual([]);
    expect(await editor.references({ ...editor.doc('src/user.ts'), position })).toEqual([]);
    expect(await editor.references({ ...editor.doc('src/none.ts'), position })).toEqual([]);
    expect(
      await editor.request('textDocument/references', { textDocument: { uri: 'untitled:1' }, position }),
    ).toBeNull();
  });
});

it('goes to the definition behind an alias', async () => {
  expect(await editor.places('textDocument/definition', editor.at('alias'))).toEqual(marked(repo, '=User'));
});

it('lists the body of an overloaded function before its signatures', async () => {
  await editor.open('src/over.ts', 'function f(a: string): void;\nfunction f(a: unknown) {}\nf("");\n');
  const params = { ...editor.doc('src/over.ts'), position: { line: 2, character: 0 } };
  expect(await editor.places('textDocument/definition', params)).toEqual(['src/over.ts:2:10', 'src/over.ts:1:10']);
  await editor.close('src/over.ts');
});

it('finds implementations at any distance', async () => {
  const find = (label) => editor.places('textDocument/implementation', editor.at(label));
  expect(await find('=Store')).toEqual(marked(repo, '=Disk', '=Fast'));
  expect(await find('save')).toEqual(marked(repo, '=diskSave', '=fastSave'));
});

describe('the call hierarchy', () => {
  const calls = async (direction, label) => {
    const [item] = await editor.request('textDocument/prepareCallHierarchy', editor.at(label));
    return editor.request(`callHierarchy/${direction}Calls`, { item });
  };

  it('goes both ways', async () => {
    const [incoming] = await calls('incoming', '=send');
    expect(incoming.from).toMatchObject({ name: 'main', selectionRange: { start: editor.at('=main').position } });
    expect(incoming.fromRanges).toMatchObject([{ start: editor.at('send').position }]);
    expect(names((await calls('outgoing', '=send')).map(({ to }) => to))).toEqual(['greet']);
  });

  it('counts calls through an interface', async () => {
    expect(names((await calls('incoming', '=fastSave')).map(({ from }) => from))).toEqual(['flush']);
  });
});

it('gives the type hierarchy one level at a time', async () => {
  const [item] = await editor.request('textDocument/prepareTypeHierarchy', editor.at('=Disk'));
  expect(names(await editor.request('typeHierarchy/supertypes', { item }))).toEqual(['Store']);
  expect(names(await editor.request('typeHierarchy/subtypes', { item: { ...item, data: undefined } }))).toEqual([
    'Fast',
  ]);
  expect(await editor.request('textDocument/prepareTypeHierarchy', editor.at('=greet'))).toBeNull();
});

it('lists the symbols of a document as a tree', async () => {
  const symbols = await editor.request('textDocument/documentSymbol', editor.doc('src/user.ts'));
  expect(symbols.map(({ name, children }) => [name, ...names(children)])).toEqual([
    ['User', 'email', 'name'],
    ['greet'],
    ['unused'],
  ]);
  expect(symbols[0]).toMatchObject({
    kind: 11,
    range: { end: { line: 3 } },
    selectionRange: { start: editor.at('=User').position },
  });
});

it('searches the symbols of the workspace', async () => {
  const found = await editor.request('workspace/symbol', { query: 'save' });
  expect(found.map(({ containerName }) => containerName).toSorted()).toEqual(['Disk', 'Fast', 'Store']);
  expect(found.map(({ location }) => editor.place(location)).toSorted()).toEqual(
    marked(repo, '=save', '=diskSave', '=fastSave'),
  );
});

it('sends only the kinds of symbol that the client offered', async () => {
  const shapes = fixtureRepo('//- a.go\npackage a\ntype Box struct{}\n');
  const capabilities = { workspace: { symbol: { symbolKind: { valueSet: [5, 23] } } } };
  const own = await startEditor(shapes, { args: ['--no-daemon'], initialize: { capabilities } });
  expect(await own.request('textDocument/documentSymbol', own.doc('a.go'))).toMatchObject([{ kind: 5 }]);
  expect(await own.request('workspace/symbol', { query: 'Box' })).toMatchObject([{ kind: 23 }]);
});
