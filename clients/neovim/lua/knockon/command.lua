-- The :Knockon command: its arguments and their completion.
local knockon = require('knockon')

local M = {}

local COMPLETION_TIMEOUT_MS = 1000

local function cursor()
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

local function uri_of(path)
  return vim.uri_from_fname(vim.fn.fnamemodify(vim.fs.normalize(path), ':p'))
end

local function symbols(lead)
  local client = knockon.client(0)
  local params = { query = lead, limit = 50 }
  local response = client and lead ~= '' and client:request_sync('knockon/search', params, COMPLETION_TIMEOUT_MS, 0)
  local results = response and response.result and response.result.results or {}
  local names, seen = {}, {}
  for _, symbol in ipairs(results) do
    if symbol.qualifiedName ~= '' and not seen[symbol.qualifiedName] then
      seen[symbol.qualifiedName] = true
      names[#names + 1] = symbol.qualifiedName
    end
  end
  return names
end

local function files(lead)
  return vim.fn.getcompletion(lead, 'file')
end

local function target(words)
  return #words > 0 and { target = table.concat(words, ' ') } or cursor()
end

--- For each subcommand: its request's parameters from its arguments, and the candidates for an argument.
local SUBCOMMANDS = {
  usages = { params = target, complete = symbols },
  impact = { params = target, complete = symbols },
  tests = { params = target, complete = symbols },
  path = {
    params = function(words)
      return #words > 1 and { from = words[1], to = words[2] } or vim.tbl_extend('force', cursor(), { to = words[1] })
    end,
    complete = symbols,
  },
  radius = {
    params = function(paths)
      return #paths > 0 and { files = vim.tbl_map(uri_of, paths) } or { textDocument = cursor().textDocument }
    end,
    complete = files,
  },
  flows = {
    params = function(paths)
      return { touching = #paths > 0 and vim.tbl_map(uri_of, paths) or nil }
    end,
    complete = files,
  },
  diff = {
    params = function(words)
      return { base = words[1] }
    end,
  },
}

local NAMES = vim.tbl_keys(SUBCOMMANDS)
table.sort(NAMES)

---@param args string[]
function M.run(args)
  local name = args[1] or 'usages'
  if not SUBCOMMANDS[name] then
    local message = ('knockon: no subcommand "%s". There are: %s'):format(name, table.concat(NAMES, ', '))
    return vim.notify(message, vim.log.levels.ERROR)
  end
  local words, depth = {}, nil
  for _, word in ipairs(vim.list_slice(args, 2)) do
    local digits = word:match('^depth=(%d+)$')
    if digits then
      depth = tonumber(digits)
    else
      words[#words + 1] = word
    end
  end
  knockon.list(name, vim.tbl_extend('force', SUBCOMMANDS[name].params(words), { depth = depth }))
end

---@param lead string The word being completed.
---@param line string The command line up to the cursor.
function M.complete(lead, line)
  local name = line:match('Kno%a*%s+(%S+)%s')
  if not name then
    return vim.tbl_filter(function(each)
      return vim.startswith(each, lead)
    end, NAMES)
  end
  local complete = vim.tbl_get(SUBCOMMANDS, name, 'complete')
  return complete and complete(lead) or {}
end

return M
