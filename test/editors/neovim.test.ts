// The Neovim plugin in a headless Neovim, against the real daemon.
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, it } from 'vitest';
import { program, runScript } from './programs.ts';
import { editorRepo } from './project.ts';

const nvim = program('nvim');
const repo = editorRepo();

const init = path.join(repo.scratch, 'init.lua');
fs.writeFileSync(init, `vim.pack.add({ '${inject('url')}' }, { confirm = false })\n`);

const run = (lua) =>
  runScript(repo, nvim, ['--headless', '-n', '-u', init, '-l', path.join(import.meta.dirname, 'neovim.lua'), lua]);

it('shows the summary in a hover', async () => {
  const text = await run(`visit('src/user.ts', 'User') return hover('consumers')`);
  expect(text).toMatch(/`User`: \d consumers, \d sites in \d files/);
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

it('finishes a rename with the quick fix, and renames where no other server does', async () => {
  const { fixed, renamed } = await run(`
    local function mail() return table.concat(vim.fn.getbufline('src/mail é.ts', 1, '$'), '\\n') end
    visit('src/user.ts', 'greet')
    vim.cmd('normal! ciwwelcome')
    eventually('breakage', function() return #vim.diagnostic.get(0) > 0 end)
    vim.lsp.buf.code_action({ apply = true })
    eventually('no diagnostics', function() return #vim.diagnostic.get() == 0 end)
    local fixed = mail()
    vim.lsp.buf.rename('hail')
    return { fixed = fixed, renamed = eventually('the rename', function() return mail():find('hail') and mail() end) }`);
  const mail = fs.readFileSync(repo.path('src/mail é.ts'), 'utf8').trimEnd();
  expect([fixed, renamed]).toEqual([mail.replaceAll('greet', 'welcome'), mail.replaceAll('greet', 'hail')]);
});

it('leaves no error in an unloaded file when the server ends', async () => {
  const left = await run(`
    visit('src/user.ts', 'greet')
    vim.cmd('normal! ciwwelcome')
    eventually('breakage', function() return #vim.diagnostic.get(vim.fn.bufadd('src/mail é.ts')) > 0 end)
    vim.lsp.get_clients()[1]:stop(true)
    eventually('no diagnostics', function() return #vim.diagnostic.get() == 0 end)
    return #vim.diagnostic.get()`);
  expect(left).toBe(0);
});

it('draws its lenses beside those of a faster server, and keeps them current', async () => {
  const drawn = await run(`
    local function lens(text)
      return eventually(text, function()
        vim.cmd.redraw()
        local marks = vim.inspect(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true }))
        return marks:find(text, 1, true) and marks
      end)
    end
    vim.lsp.codelens.enable()
    vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'go' }, root_markers = { 'go.mod' } })
    vim.lsp.enable('gopls')
    visit('pay.go', 'Pay', 2)
    lens('no consumers')
    vim.fn.append('$', 'func Once() { Pay(Cart{}) }')
    lens('1 consumer, 1 site')
    local other = vim.fn.bufadd('cart.go')
    vim.api.nvim_buf_call(other, function() vim.cmd.edit() vim.fn.append('$', 'func Twice() { Pay(Cart{}) }') end)
    return lens('2 consumers, 2 sites')`);
  expect(drawn).not.toContain('1 consumer, 1 site');
});

it('has the other subcommands, with completion', async () => {
  const lists = await run(`
    visit('src/user.ts', 'greet')
    return {
      impact = knockon('impact').entries,
      shallow = knockon('impact greet depth=1').entries,
      path = knockon('path main greet').entries,
      radius = knockon('radius').entries,
      flows = knockon('flows').entries,
      tests = knockon('tests').entries,
      subcommands = vim.fn.getcompletion('Knockon ', 'cmdline'),
      symbols = eventually('symbols', function() return vim.fn.getcompletion('Knockon usages gree', 'cmdline')[1] end),
    }`);
  expect(lists.impact).toContainEqual(expect.stringContaining('[depth 2 via send]'));
  expect(lists.shallow).toEqual(lists.impact.filter((entry) => !entry.includes('[depth')));
  expect(lists.path).toEqual([expect.stringContaining('[main → send]'), expect.stringContaining('[send → greet]')]);
  expect(lists.radius).toContain('src/mail é.ts:4:17 [dependent, depth 1] send');
  expect(lists.flows).toContainEqual(
    expect.stringMatching(/^src\/mail é.ts:8:17 \[0\.\d\d, 3 steps in 2 files\] main/),
  );
  expect(lists.tests).toEqual([expect.stringMatching(/^src\/user.test.ts:2:.* greets$/)]);
  expect(lists.subcommands).toEqual(['diff', 'flows', 'impact', 'path', 'radius', 'tests', 'usages']);
  expect(lists.symbols).toBe('greet');
});

it('asks which symbol an ambiguous name means', async () => {
  const { title } = await run(`
    visit('src/user.ts', 'greet')
    vim.ui.select = function(items, _, choose) choose(items[2]) end
    return knockon('usages save')`);
  expect(title).toMatch(/^Usages of Right.save: 1 consumer, /);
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
    local tags = vim.api.nvim_get_runtime_file('doc/knockon.txt', false)[1]:gsub('knockon.txt$', 'tags')
    return { written = table.concat(vim.fn.readfile(tags)), names = vim.fn.getcompletion('Knockon ', 'cmdline') }`);
  for (const name of tags.names) expect(tags.written).toContain(`:Knockon-${name}\t`);
});
