-- The state of each client's index, for the health check and for status lines.
local M = {}

local updates = {}
local namespaces = {}

function M.update(client_id, update)
  namespaces[client_id] = vim.lsp.diagnostic.get_namespace(client_id)
  updates[client_id] = update
  vim.api.nvim_exec_autocmds('User', { pattern = 'KnockonUpdate', data = update, modeline = false })
end

--- Drops what a client that has ended left behind, with its diagnostics in files that were never loaded.
function M.forget(client_id)
  if namespaces[client_id] then
    vim.diagnostic.reset(namespaces[client_id])
  end
  updates[client_id], namespaces[client_id] = nil, nil
end

--- The last `knockon/didUpdate` that a client had.
---@param client vim.lsp.Client
---@return { root: string, state: string, files: integer? }
function M.of(client)
  return updates[client.id] or { state = 'indexing' }
end

return M
