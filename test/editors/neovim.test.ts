// The Neovim plugin in a headless Neovim, against the real daemon.
import path from 'node:path';
import { expect, it } from 'vitest';
import { CLIENTS, program, runScript } from './programs.ts';
import { editorRepo } from './project.ts';

const nvim = program('nvim');
const repo = editorRepo();

function run(lua) {
  const options = ['--clean', '--headless', '-n', '--cmd', `set runtimepath+=${path.join(CLIENTS, 'neovim')}`];
  const script = path.join(import.meta.dirname, 'neovim.lua');
  return runScript(repo, nvim, [...options, '-l', script, `vim.lsp.enable('knockon')\n${lua}`]);
}

it('shows the summary in a hover', async () => {
  const text = await run(`visit('src/user.ts', 'User') return hover('consumers')`);
  expect(text).toMatch(/`User`: \d consumers in \d files/);
  expect(text).toContain('renamed, as `Account`');
});

it('lists a consumer behind an alias first, at its byte column', async () => {
  const { title, entries } = await run(`visit('src/user.ts', 'User') return knockon('usages')`);
  expect(title).toMatch(/^Usages of User: \d consumers/);
  expect(entries[0]).toContain('[as Account');
  expect(entries).toContain("src/mail é.ts:4:41 [as Account] export function send(face = '😀', to: Account) {");
});

it('marks what an unsaved rename breaks in a closed file, until it is undone', async () => {
  const { broken, diff } = await run(`
    visit('src/user.ts', 'greet')
    vim.cmd('normal! ciwwelcome')
    local broken = eventually('breakage', function()
      local found = vim.diagnostic.get(vim.fn.bufadd('src/mail é.ts'))
      return #found > 0 and vim.tbl_map(function(each) return (each.lnum + 1) .. ' ' .. each.message end, found)
    end)
    local diff = knockon('diff')
    vim.cmd('silent undo')
    eventually('no diagnostics', function() return #vim.diagnostic.get() == 0 end)
    return { broken = broken, diff = diff }`);
  expect(broken).toEqual(['2 greet was renamed to welcome', '5 greet was renamed to welcome']);
  expect(diff.entries).toContainEqual(expect.stringMatching(/^src\/user.ts:5:17 \[renamed from greet.*\] welcome$/));
});

it('has the other subcommands, with completion', async () => {
  const lists = await run(`
    visit('src/user.ts', 'greet')
    return {
      impact = knockon('impact').entries,
      shallow = knockon('impact greet depth=1').entries,
      radius = knockon('radius').entries,
      flows = knockon('flows').entries,
      tests = knockon('tests').entries,
      subcommands = vim.fn.getcompletion('Knockon ', 'cmdline'),
      symbols = eventually('symbols', function() return vim.fn.getcompletion('Knockon usages gree', 'cmdline')[1] end),
    }`);
  expect(lists.impact).toContainEqual(expect.stringContaining('[depth 2 via send]'));
  expect(lists.shallow).toEqual(lists.impact.filter((entry) => !entry.includes('[depth')));
  expect(lists.radius).toContain('src/mail é.ts:4:17 [dependent, depth 1] send');
  expect(lists.flows).toContainEqual(
    expect.stringMatching(/^src\/mail é.ts:8:17 \[0\.\d\d, 3 steps in 2 files\] main/),
  );
  expect(lists.tests).toEqual([expect.stringMatching(/^src\/user.test.ts:2:.* greets$/)]);
  expect(lists.subcommands).toEqual(['diff', 'flows', 'impact', 'radius', 'tests', 'usages']);
  expect(lists.symbols).toBe('greet');
});

it('asks which symbol an ambiguous name means', async () => {
  const { title } = await run(`
    visit('src/user.ts', 'greet')
    vim.ui.select = function(items, _, choose) choose(items[2]) end
    return knockon('usages save')`);
  expect(title).toMatch(/^Usages of Right.save: 1 consumer /);
});

it('leaves navigation to gopls in its buffers, and gives it in the others', async () => {
  const { text, go, typescript, health } = await run(`
    vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'go' }, root_markers = { 'go.mod' } })
    vim.lsp.enable('gopls')
    local function references() vim.lsp.buf.references({ includeDeclaration = false }) end
    visit('cart.go', 'Cart struct', 2)
    local text, go = hover('about to be bought', 'consumers'), quickfix(references).entries
    visit('src/user.ts', 'greet')
    local typescript = quickfix(references).entries
    vim.cmd('silent checkhealth knockon')
    local health = eventually('the report', function()
      local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\\n')
      return report:find('Projects') and report
    end)
    return { text = text, go = go, typescript = typescript, health = health }`);
  expect(text).toContain('renamed, as `Basket`');
  expect(go.map((entry) => entry.split(' ')[0])).toEqual(['cart.go:6:15', 'pay.go:3:15']);
  expect(typescript).toHaveLength(4);
  expect(health).toContain('Navigation in go buffers is left to gopls');
  expect(health).not.toContain('ERROR');
});

it('says how to install a missing server', async () => {
  const notices = await run(`
    vim.lsp.config('knockon', { cmd = { 'no-such-knockon' } })
    vim.cmd.edit('src/user.ts')
    return notices`);
  expect(notices).toContainEqual(expect.stringContaining('npm install --global'));
});

it('has help for every subcommand', async () => {
  const tags = await run(`
    local doc = vim.fn.tempname()
    vim.fn.mkdir(doc)
    vim.uv.fs_copyfile(vim.api.nvim_get_runtime_file('doc/knockon.txt', false)[1], doc .. '/knockon.txt')
    vim.cmd.helptags(doc)
    return { written = table.concat(vim.fn.readfile(doc .. '/tags')), names = vim.fn.getcompletion('Knockon ', 'cmdline') }`);
  for (const name of tags.names) expect(tags.written).toContain(`:Knockon-${name}\t`);
});
