-- The configuration that vim.lsp.enable('knockon') finds.

---@type vim.lsp.Config
return {
  cmd = { 'knockon', 'lsp', '--stdio' },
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
  },
  on_init = function(client)
    require('knockon.companion').install(client)
  end,
}
