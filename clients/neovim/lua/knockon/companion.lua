-- Neovim lists the locations of every server that has a feature, so two servers list each twice. The
-- server's own companion option is fixed at its start, when a main server may be yet to attach, and holds
-- for all buffers. So the client gives way instead: for each buffer and each feature, when it is asked.
local M = {}

local NAVIGATION = {
  'textDocument/references',
  'textDocument/definition',
  'textDocument/implementation',
  'textDocument/documentSymbol',
  'textDocument/prepareCallHierarchy',
  'textDocument/prepareTypeHierarchy',
  'textDocument/prepareRename',
  'textDocument/rename',
  'workspace/symbol',
}

--- Another server on a buffer that has a feature.
---@param method string
---@param bufnr? integer
---@return vim.lsp.Client?
function M.main_server(method, bufnr)
  bufnr = type(bufnr) == 'number' and bufnr or 0
  return vim.iter(vim.lsp.get_clients({ bufnr = bufnr })):find(function(other)
    return other.name ~= 'knockon' and other:supports_method(method, bufnr)
  end)
end

--- Does nothing if the user has set `init_options.companion` either way.
---@param client vim.lsp.Client
function M.install(client)
  if vim.tbl_get(client.config, 'init_options', 'companion') ~= nil then
    return
  end
  local supports_method = client.supports_method
  client.supports_method = function(self, method, bufnr)
    -- Some plugins still call this with a dot.
    if self ~= client then
      method, bufnr = self, method
    end
    if vim.list_contains(NAVIGATION, method) and M.main_server(method, bufnr) then
      return false
    end
    return supports_method(client, method, bufnr)
  end
end

return M
