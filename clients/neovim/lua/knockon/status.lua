-- The state of each client's index, for the health check and for status lines.
local M = {}

local updates = {}

function M.update(client_id, update)
  updates[client_id] = update
  vim.api.nvim_exec_autocmds('User', { pattern = 'KnockonUpdate', data = update, modeline = false })
end

--- The last `knockon/didUpdate` that a client had.
---@param client vim.lsp.Client
---@return { root: string, state: string, files: integer? }
function M.of(client)
  return updates[client.id] or { state = 'indexing' }
end

return M
