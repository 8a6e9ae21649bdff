import { beforeAll, describe, expect, it } from 'vitest';
import { advance, digestOf } from '../../server/lsp/digest.ts';
import { codeSpan, fullHoverLines, hoverLines, plain } from '../../server/lsp/wording.ts';
import { finish } from '../../server/scheduler/task.ts';
import { load } from '../support/fixture.ts';
import { eventually, fixtureRepo, startEditor } from './editor.ts';
import { SHOP } from './shop.ts';

const repo = fixtureRepo(SHOP);
let editor;
beforeAll(async () => {
  editor = await startEditor(repo, {
    args: ['--no-daemon'],
    initialize: { initializationOptions: { fullHover: true } },
  });
});

const linesAt = async (label) => (await editor.hover(editor.at(label))).contents.value.split('  \n');

describe('hover', () => {
  it('has the counts of usages, the other names and the members', async () => {
    const { total, summary } = await editor.request('knockon/usages', { target: 'User' });
    const lines = await linesAt('alias');
    expect(lines[0]).toBe(
      `**knockon** \`User\`: ${summary.symbols} consumers, ${total} sites in ${summary.files} files`,
    );
    expect(lines[1]).toBe(`${summary.renamed} renamed, as \`Account\``);
    expect(lines[2]).toMatch(/^Most used members: `email` \(4\), `name` \(3\)$/);
  });

  it('has the reach, the tests and the most critical flow', async () => {
    const { summary } = await editor.request('knockon/impact', { target: 'greet' });
    const [flow] = (await editor.request('knockon/flows')).flows.filter(({ name }) => name === 'main');
    expect((await linesAt('=greet')).slice(1)).toEqual([
      `Reaches ${summary.symbols} symbols in ${summary.files} files within 3 steps`,
      'Reached by 1 test in 1 file',
      `Most critical flow: \`main\` (criticality ${flow.criticality.toFixed(2)})`,
    ]);
  });

  it('covers exactly the identifier, and is null where there is no symbol', async () => {
    const { position } = editor.at('alias');
    const end = { ...position, character: position.character + 'Account'.length };
    expect((await editor.hover(editor.at('alias'))).range).toEqual({ start: position, end });
    expect(await editor.request('textDocument/hover', editor.at('local'))).toBeNull();
  });

  it('says "no consumers" only when nothing could hide one', async () => {
    expect((await linesAt('=unused'))[0]).toMatch(/: no consumers$/);
    await editor.open('src/loose.js', 'export const run = (thing) => thing.unused();');
    const lines = await linesAt('=unused');
    expect(lines[0]).toMatch(/: no known consumers$/);
    expect(lines.at(-1)).toBe('May be incomplete: 1 place could not be checked');
    await editor.close('src/loose.js');
  });

  it('is about an external package only where an import names it', async () => {
    await editor.open('src/view.ts', "import { useState } from 'react';\nuseState();");
    const at = (line, character) => ({ ...editor.doc('src/view.ts'), position: { line, character } });
    expect((await editor.hover(at(0, 28))).contents.value).toContain('`react`');
    expect(await editor.request('textDocument/hover', at(1, 0))).toBeNull();
    expect(await editor.references(at(1, 0))).toEqual([]);
    await editor.close('src/view.ts');
  });

  it('says what it has not counted yet', async () => {
    const { graph, id } = await load(SHOP);
    const symbol = graph.symbol(id('greet'));
    const digest = digestOf(graph, symbol);
    finish(advance([digest.direct]));
    expect(hoverLines(symbol, digest, plain)[1]).toBe('Still counting: tests, flows');
    expect(fullHoverLines(symbol, digest, plain)).toEqual([
      'greet: 4 consumers, 4 sites in 2 files',
      'Still counting: reach, tests, flows',
    ]);
  });

  it.each([
    ['[x](http://a) <b>', '`[x](http://a) <b>`'],
    ['a` **b** ``c', '``` a` **b** ``c ```'],
    ['a\n# b', '`a\\u{a}# b`'],
  ])('keeps the name %j as text', (name, shown) => {
    expect(codeSpan(name)).toBe(shown);
  });
});

describe('code lenses', () => {
  const lenses = () =>
    eventually(async () => {
      const found = await editor.request('textDocument/codeLens', editor.doc('src/user.ts'));
      return Promise.all(found.map(({ range, data }) => editor.request('codeLens/resolve', { range, data })));
    });

  it('count consumers, with a command whose argument asks for them', async () => {
    const [user, greet, unused] = await lenses();
    expect(user.command.title).toMatch(/^\d+ consumers, \d+ sites in 4 files, \d renamed$/);
    expect(unused.command.title).toBe('no consumers');
    expect(greet).toMatchObject({
      range: { start: editor.at('=greet').position },
      command: { title: '4 consumers, 4 sites in 2 files', command: 'knockon.showUsages' },
    });
    expect((await editor.request('knockon/usages', greet.command.arguments[0])).total).toBe(4);
  });

  it('are refreshed when another file changes', async () => {
    const before = editor.received('workspace/codeLens/refresh').length;
    await editor.open('src/more.ts', "import { unused } from './user';");
    await eventually(() => expect(editor.received('workspace/codeLens/refresh').length).toBeGreaterThan(before));
    await eventually(async () => expect((await lenses())[2].command.title).toBe('1 consumer, 1 site in 1 file'));
  });
});

it('has two lines by default, and no symbol is its own flow', async () => {
  await editor.notify('workspace/didChangeConfiguration', { settings: { knockon: { fullHover: false } } });
  await editor.request('knockon/status');
  expect(await linesAt('=greet')).toEqual([
    '**knockon** `greet`: 4 consumers, 4 sites in 2 files',
    'Reached by 1 test in 1 file. Top flow: `main`',
  ]);
  expect(await linesAt('alias')).toMatchObject({ 0: expect.stringContaining('renamed, as `Account`'), length: 2 });
  expect((await linesAt('=main')).join()).not.toContain('flow');
});

it('switches hover and lenses off without a restart', async () => {
  await editor.notify('workspace/didChangeConfiguration', { settings: { knockon: { hover: false, codeLens: false } } });
  await editor.request('knockon/status');
  expect(await editor.request('textDocument/hover', editor.at('=greet'))).toBeNull();
  expect(await editor.request('textDocument/codeLens', editor.doc('src/user.ts'))).toBeNull();
});
