// A part of an accuracy corpus for each language, small enough to be built from nothing after every edit.
export const PARTS = {
  trpc: ['package.json', 'tsconfig.json', 'packages/query-core'],
  'prometheus-client': ['go.mod', 'prometheus/promhttp', 'prometheus/push', 'prometheus/internal'],
  httpx: ['pyrightconfig.json', 'src/httpcore'],
  ripgrep: ['crates/grep-matcher', 'crates/grep-regex'],
  jsoup: ['pom.xml', 'src/main/java/org/jsoup/select', 'src/main/java/org/jsoup/internal'],
  'react-native': ['com/facebook/react/animated'],
  keepass: ['Collections', 'Interfaces', 'Keys'],
  leveldb: ['CMakeLists.txt', 'include', 'table'],
  libuv: ['include/uv.h', 'include/uv/unix.h', 'src/uv-common.h', 'src/uv-common.c', 'src/timer.c', 'src/queue.h'],
  phpmyadmin: ['composer.json', 'libraries/classes/Navigation'],
  redmine: ['lib/redmine/scm'],
  neovim: ['lua/vim/treesitter'],
  'swift-nio': ['swift-nio/Package.swift', 'swift-nio/Sources/NIOConcurrencyHelpers'],
};
