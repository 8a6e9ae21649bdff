-- Lets a Neovim plugin manager install this repository as it is. The plugin is in clients/neovim.
if vim.fn.has('nvim-0.11') == 0 then
  return vim.api.nvim_echo({ { 'knockon needs Neovim 0.11 or later', 'WarningMsg' } }, true, {})
end

local plugin = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h') .. '/clients/neovim'
vim.opt.runtimepath:append(plugin)
dofile(plugin .. '/plugin/knockon.lua')
-- Plugin managers look for help only at the top. The directory may be read-only.
pcall(vim.cmd.helptags, vim.fn.fnameescape(plugin .. '/doc'))

if vim.g.knockon_enable ~= false then
  vim.lsp.enable('knockon')
end
