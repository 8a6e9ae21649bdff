-- The configuration that vim.lsp.enable('knockon') finds.

-- A plugin manager may have built the checkout that this file is in.
local built = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h') .. '/dist/knockon.js'
local use_built = vim.fn.executable('knockon') == 0 and vim.fn.filereadable(built) == 1

---@type vim.lsp.Config
return {
  cmd = use_built and { 'node', built, 'lsp', '--stdio' } or { 'knockon', 'lsp', '--stdio' },
  filetypes = {
    'astro',
    'c',
    'cpp',
    'cs',
    'go',
    'java',
    'javascript',
    'javascriptreact',
    'kotlin',
    'lua',
    'swift',
    'php',
    'proto',
    'python',
    'ruby',
    'rust',
    'svelte',
    'typescript',
    'typescriptreact',
    'vue',
  },
  -- Outside a repository, the nearest manifest marks the project.
  root_markers = { '.git', 'knockon.toml', 'package.json', 'go.mod', 'Cargo.toml', 'pyproject.toml', 'pom.xml' },
  commands = {
    ['knockon.showUsages'] = function(command, context)
      require('knockon').list('usages', command.arguments[1], context.bufnr)
    end,
  },
  handlers = {
    ['knockon/didUpdate'] = function(_, update, context)
      require('knockon.status').update(context.client_id, update)
    end,
    ['workspace/codeLens/refresh'] = function(...)
      return require('knockon.lenses').refresh(...)
    end,
  },
  on_init = function(client)
    require('knockon.companion').install(client)
    require('knockon.lenses').install()
  end,
  -- Neovim clears only the buffers that the client was attached to.
  on_exit = function(_, _, client_id)
    vim.schedule(function()
      require('knockon.status').forget(client_id)
    end)
  end,
}
