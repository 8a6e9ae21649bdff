import type { Framework } from './kit/framework.ts';

/** What Neovim runs from its runtime path, the module that a plugin's users require, and the specs of lazy.nvim. */
export const neovim: Framework = {
  conventions: [
    { files: /(^|\/)(plugin|ftplugin|ftdetect|indent|syntax|colors|compiler|lsp|lua\/(\w+\/)?plugins)\/.+\.lua$/ },
    { files: /^init\.lua$|(^|\/)lua\/[^/]+(\/init|\/health)?\.lua$/ },
  ],
};
