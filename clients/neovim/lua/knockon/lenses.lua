-- Neovim 0.12 draws a row's lenses once for each version of a buffer, so of two servers the slower one's are missing or
-- stale. After a buffer's first edit it also ignores a server's request to refresh. Neither has a public remedy.
local M = {}

--- The lenses of each buffer that shows them. Empty on a Neovim that keeps them in another way.
local function providers()
  return vim.tbl_get(package.loaded, 'vim.lsp._capability', 'all', 'codelens', 'active') or {}
end

local function redraw(bufnr)
  local provider = providers()[bufnr]
  if provider and provider.row_version and #vim.lsp.get_clients({ name = 'knockon', bufnr = bufnr }) > 0 then
    provider.row_version = {}
    vim.api.nvim__redraw({ buf = bufnr, valid = true, flush = false })
  end
end

function M.install()
  vim.api.nvim_create_autocmd('LspRequest', {
    group = vim.api.nvim_create_augroup('knockon.lenses', {}),
    desc = "Draw each server's code lenses when they arrive",
    callback = function(event)
      local request = event.data.request
      if request.method == 'textDocument/codeLens' and request.type == 'complete' then
        vim.schedule(function()
          redraw(request.bufnr)
        end)
      end
    end,
  })
end

--- Handles `workspace/codeLens/refresh`.
function M.refresh(err, params, context)
  for _, provider in pairs(providers()) do
    if provider.timer and provider.timer:is_closing() then
      provider.timer = nil
    end
  end
  local default = vim.lsp.handlers['workspace/codeLens/refresh']
  return default and default(err, params, context) or vim.NIL
end

return M
