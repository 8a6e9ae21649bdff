{
  "variables": {
    "tree_sitter": "<!(node -p \"path.relative('.', path.join(require.resolve('node-tree-sitter/package.json'), '../vendor/tree-sitter/lib')).split(path.sep).join('/')\")",
  },
  "targets": [
    {
      "target_name": "knockon",
      "sources": ["addon.c"],
      "include_dirs": ["<(tree_sitter)/include", "<(tree_sitter)/src"],
      "defines": ["NAPI_VERSION=8", "NDEBUG", "_POSIX_C_SOURCE=200112L", "_DEFAULT_SOURCE", "TREE_SITTER_HIDE_SYMBOLS"],
      "cflags": ["-std=c11", "-fvisibility=hidden"],
      "xcode_settings": {"GCC_SYMBOLS_PRIVATE_EXTERN": "YES", "GCC_C_LANGUAGE_STANDARD": "c11"},
      "msvs_settings": {"VCCLCompilerTool": {"LanguageStandard_C": "stdc11"}},
    },
  ],
}
