if vim.g.loaded_knockon or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_knockon = true

vim.api.nvim_create_user_command('Knockon', function(command)
  require('knockon.command').run(command.fargs)
end, {
  nargs = '*',
  desc = 'List what a change would affect in the quickfix window',
  complete = function(lead, line, cursor)
    return require('knockon.command').complete(lead, line:sub(1, cursor))
  end,
})

-- Neovim passes over a server that is not installed without a word.
vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('knockon', {}),
  desc = 'Say how to install knockon if it is missing',
  callback = function(event)
    local lsp = package.loaded['vim.lsp']
    local enabled = lsp and lsp.is_enabled and lsp.is_enabled('knockon')
    if enabled and vim.list_contains(lsp.config.knockon.filetypes or {}, event.match) then
      local problem = require('knockon').missing()
      if problem then
        vim.notify_once('knockon: ' .. problem, vim.log.levels.WARN)
      end
    end
  end,
})
