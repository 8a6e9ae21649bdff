-- Runs the Lua in its first argument in a headless Neovim, with the helpers below, and records what it returns.
vim.cmd('filetype plugin on')

_G.notices = {}
vim.notify = function(message)
  table.insert(_G.notices, message)
end

--- Waits for a function to return something, and returns that.
function _G.eventually(what, probe)
  local deadline = vim.uv.now() + tonumber(vim.env.PATIENCE_MS)
  while true do
    local value = probe()
    if value then
      return value
    end
    assert(vim.uv.now() < deadline, ('never saw %s; notices: %s'):format(what, vim.inspect(_G.notices)))
    vim.wait(50)
  end
end

--- Opens a file with the cursor at a text, and waits for so many servers.
function _G.visit(file, text, servers)
  vim.cmd.edit(vim.fn.fnameescape(file))
  assert(vim.fn.search(text, 'cw') > 0)
  eventually('the servers', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == (servers or 1)
  end)
end

--- Presses K until the floating window has all of the texts, and returns what it has.
function _G.hover(...)
  local wanted = { ... }
  return eventually('the hover', function()
    local window = vim.b.lsp_floating_preview
    if not (window and vim.api.nvim_win_is_valid(window)) then
      vim.lsp.buf.hover({ focusable = false })
      vim.wait(1000, function()
        return vim.b.lsp_floating_preview ~= window
      end)
      return
    end
    local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n')
    vim.api.nvim_win_close(window, true)
    return vim.iter(wanted):all(function(each)
      return text:find(each, 1, true)
    end) and text
  end)
end

--- Does something that makes a quickfix list, and returns the list, with each entry as `file:line:column text`.
function _G.quickfix(action)
  local before = vim.fn.getqflist({ id = 0 }).id
  local window = vim.api.nvim_get_current_win()
  action()
  eventually('a quickfix list', function()
    return vim.fn.getqflist({ id = 0 }).id ~= before
  end)
  vim.api.nvim_set_current_win(window)
  local entries = vim.tbl_map(function(item)
    local file = vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.')
    return ('%s:%d:%d %s'):format(file, item.lnum, item.col, item.text)
  end, vim.fn.getqflist())
  return { title = vim.fn.getqflist({ title = 0 }).title, entries = entries }
end

function _G.knockon(arguments)
  return quickfix(function()
    vim.cmd('Knockon ' .. arguments)
  end)
end

vim.fn.writefile({ vim.json.encode(assert(loadstring(arg[1]))()) }, vim.env.RESULT)
