-- Asks the server for a listing and puts it in the quickfix list.
local M = {}

local function warn(message)
  vim.notify('knockon: ' .. message, vim.log.levels.WARN)
end

--- How to install the server, if it is missing.
---@return string?
function M.missing()
  local cmd = vim.lsp.config.knockon.cmd
  if type(cmd) == 'table' and vim.fn.executable(cmd[1]) == 0 then
    return ('`%s` was not found. Run `npm install --global` with the git URL of knockon.'):format(cmd[1])
  end
end

--- The client of a buffer. One without a client, such as the quickfix window's, borrows any.
---@param bufnr integer
---@return vim.lsp.Client?
function M.client(bufnr)
  return vim.lsp.get_clients({ name = 'knockon', bufnr = bufnr })[1] or vim.lsp.get_clients({ name = 'knockon' })[1]
end

local QUICKFIX_TYPES = { broken = 'E' }

local function items_of(listing)
  local items = {}
  for _, section in ipairs(listing.sections) do
    for _, row in ipairs(section.rows) do
      -- One at a time, since this function sorts what it is given by file.
      local item = vim.lsp.util.locations_to_items({ { uri = row.uri, range = row.range } }, 'utf-16')[1]
      items[#items + 1] = {
        filename = item.filename,
        lnum = item.lnum,
        col = item.col,
        type = QUICKFIX_TYPES[section.role],
        text = row.note == '' and row.label or ('[%s] %s'):format(row.note, row.label),
      }
    end
  end
  return items
end

local function show(listing)
  local title = ('%s: %s'):format(listing.title, listing.summary)
  local items = items_of(listing)
  vim.fn.setqflist({}, ' ', { title = title, items = items })
  vim.cmd('botright cwindow')
  if #items == 0 then
    vim.notify(title)
  end
end

local function choose(candidates, on_choice)
  vim.ui.select(candidates, {
    prompt = 'Which symbol?',
    format_item = function(symbol)
      return ('%s (%s) %s:%d'):format(symbol.qualifiedName, symbol.kind, symbol.file, symbol.line)
    end,
  }, function(symbol)
    if symbol then
      on_choice(symbol.id)
    end
  end)
end

--- Fills the quickfix list with the answer to a request.
---@param name 'usages'|'impact'|'path'|'radius'|'flows'|'tests'|'diff'
---@param params table Those of the request `knockon/{name}`.
---@param bufnr? integer
function M.list(name, params, bufnr)
  bufnr = bufnr or vim.api.nvim_get_current_buf()
  local client = M.client(bufnr)
  if not client then
    return warn(M.missing() or "not running. Call vim.lsp.enable('knockon') and open a source file.")
  end
  client:request('knockon/list', vim.tbl_extend('force', params, { of = name }), function(err, listing)
    if not err then
      show(listing)
    elseif type(err.data) == 'table' and err.data.candidates then
      choose(err.data.candidates, function(id)
        M.list(name, vim.tbl_extend('force', params, { [err.data.parameter or 'target'] = id }), bufnr)
      end)
    else
      warn(err.message)
    end
  end, bufnr)
end

return M
