// The files that knockon reads, and the extensions that already give navigation in them.
import { extensions, workspace } from 'vscode';

const LANGUAGES = [
  {
    suffixes: ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'],
    mainExtensions: ['vscode.typescript-language-features', 'TypeScriptTeam.native-preview', 'denoland.vscode-deno'],
  },
  { suffixes: ['go'], mainExtensions: ['golang.go'] },
  {
    suffixes: ['c', 'h', 'cc', 'cpp', 'cxx', 'c++', 'C', 'hh', 'hpp', 'hxx', 'h++', 'H', 'inl', 'ipp', 'tcc', 'tpp'],
    mainExtensions: ['ms-vscode.cpptools', 'llvm-vs-code-extensions.vscode-clangd', 'ccls-project.ccls'],
  },
  {
    suffixes: ['py', 'pyi'],
    mainExtensions: [
      'ms-python.python',
      'ms-pyright.pyright',
      'detachhead.basedpyright',
      'meta.pyrefly',
      'astral-sh.ty',
    ],
  },
  {
    suffixes: ['php', 'phtml'],
    mainExtensions: ['bmewburn.vscode-intelephense-client', 'DEVSENSE.phptools-vscode', 'phpactor.vscode-phpactor'],
  },
  { suffixes: ['rs'], mainExtensions: ['rust-lang.rust-analyzer'] },
  { suffixes: ['java'], mainExtensions: ['redhat.java', 'Oracle.oracle-java'] },
  { suffixes: ['rb', 'rake', 'ru', 'thor'], mainExtensions: ['shopify.ruby-lsp', 'castwide.solargraph'] },
  { suffixes: ['kt'], mainExtensions: ['JetBrains.kotlin', 'fwcd.kotlin'] },
  { suffixes: ['swift'], mainExtensions: ['swiftlang.swift-vscode', 'sswg.swift-lang'] },
  { suffixes: ['lua'], mainExtensions: ['sumneko.lua', 'tangzx.emmylua'] },
  { suffixes: ['cs'], mainExtensions: ['ms-dotnettools.csharp'] },
  { suffixes: ['proto'], mainExtensions: ['bufbuild.vscode-buf'] },
  { suffixes: ['vue'], mainExtensions: ['Vue.volar', 'octref.vetur'] },
  { suffixes: ['svelte'], mainExtensions: ['svelte.svelte-vscode'] },
  { suffixes: ['astro'], mainExtensions: ['astro-build.astro-vscode'] },
];

/** By suffix, since VS Code knows some of these languages only through an extension. */
const selectorOf = (languages: typeof LANGUAGES) =>
  languages.map(({ suffixes }) => ({ scheme: 'file', pattern: `**/*.{${suffixes.join(',')}}` }));

export const SOURCE_FILES = selectorOf(LANGUAGES);

/** The files in which knockon is to answer references, definitions, symbols, hierarchies and rename. */
export function navigatedFiles(): typeof SOURCE_FILES {
  const companion = workspace.getConfiguration('knockon').get('companion');
  if (companion === 'always') return [];
  if (companion === 'never') return SOURCE_FILES;
  return selectorOf(
    LANGUAGES.filter(({ mainExtensions }) => !mainExtensions.some((id) => extensions.getExtension(id))),
  );
}
