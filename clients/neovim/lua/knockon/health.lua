-- :checkhealth knockon
local M = {}

local health = vim.health

local function check_client(client)
  local update = require('knockon.status').of(client)
  local name = ('%s (knockon %s)'):format(client.root_dir or 'Single files', client.server_info.version)
  if update.state == 'ready' then
    health.ok(('%s: %d files indexed'):format(name, update.files))
  elseif update.state == 'indexing' then
    health.info(name .. ': indexing')
  else
    health.error(('%s: %s'):format(name, update.state), 'Run `knockon status` there to see why.')
  end
  local beside = {}
  for bufnr in pairs(client.attached_buffers) do
    local main = require('knockon.companion').main_server('textDocument/references', bufnr)
    if main and not client:supports_method('textDocument/references', bufnr) then
      beside[vim.bo[bufnr].filetype] = main.name
    end
  end
  for filetype, main in vim.spairs(beside) do
    health.info(('Navigation in %s buffers is left to %s'):format(filetype, main))
  end
end

function M.check()
  health.start('Installation')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end
  local problem = require('knockon').missing()
  if problem then
    health.error(problem)
  else
    health.ok('The server is installed')
  end
  if vim.fn.executable('git') == 1 then
    health.ok('git is installed')
  else
    health.warn('git was not found, so breakage and `:Knockon diff` have nothing to compare with')
  end

  health.start('Projects')
  local clients = vim.lsp.get_clients({ name = 'knockon' })
  if #clients == 0 then
    health.warn('Not running', "Call vim.lsp.enable('knockon') and open a source file.")
  end
  vim.iter(clients):each(check_client)
end

return M
