// The trees that speed is measured on: real code from pinned packages.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { assemble, corpusOptions, listFiles, selectCorpora } from '../accuracy/corpus.mjs';

const TLDRAW = ['editor', 'state', 'state-react', 'store', 'tlschema', 'utils', 'validate'];
const tldrawPackage = (name, dir) => ({
  package: `npm:${name}@3.13.1`,
  take: ['src', 'package.json'],
  to: `packages/${dir}`,
});

const goModule = (name, dir) => ({
  package: `deb:${name}`,
  from: `usr/share/gocode/src/${dir}`,
  to: path.basename(dir),
});

/** The sources of a corpus that accuracy is measured on. */
function scored(name) {
  const [{ language, sources, drop, write }] = selectCorpora({ from: corpusOptions.from.default, corpus: [name] });
  return { language, sources, drop, write };
}

export const CORPORA = {
  tldraw: {
    language: 'typescript',
    sources: [tldrawPackage('tldraw', 'tldraw'), ...TLDRAW.map((name) => tldrawPackage(`@tldraw/${name}`, name))],
    write: {
      'package.json': { name: 'tldraw-monorepo', private: true, workspaces: ['packages/*'] },
      'tsconfig.json': {
        compilerOptions: {
          strict: true,
          noEmit: true,
          target: 'esnext',
          module: 'esnext',
          moduleResolution: 'bundler',
          jsx: 'preserve',
          paths: { '@tldraw/*': ['./packages/*/src/index.ts'] },
        },
        include: ['packages/*/src'],
      },
    },
  },
  'go-libs': {
    language: 'go',
    sources: [
      goModule('golang-google-grpc-dev=1.33.3-2', 'google.golang.org/grpc'),
      goModule('golang-github-prometheus-client-golang-dev=1.14.0-3', 'github.com/prometheus/client_golang'),
    ],
  },
  'react-native': {
    language: 'kotlin',
    sources: [{ package: 'npm:react-native@0.81.5', from: 'ReactAndroid/src/main/java' }],
  },
  libuv: {
    language: 'c',
    sources: [{ package: 'debsrc:libuv1=1.44.2', take: ['include', 'src', 'test'] }],
    drop: ['test/fixtures'],
  },
  leveldb: scored('leveldb'),
  httpx: scored('httpx'),
  jsoup: scored('jsoup'),
  keepass: scored('keepass'),
  ripgrep: scored('ripgrep'),
  redmine: { language: 'ruby', sources: [{ package: 'debsrc:redmine=5.0.4' }], drop: ['public', 'extra'] },
  rubocop: { language: 'ruby', sources: [{ package: 'debsrc:rubocop=1.39.0+dfsg' }], drop: ['docs', 'relnotes'] },
  phpmyadmin: {
    language: 'php',
    sources: [
      { package: 'debsrc:phpmyadmin=5.2.1+dfsg', take: ['composer.json', 'libraries', 'setup', 'test/classes'] },
    ],
  },
  neovim: {
    language: 'lua',
    sources: [{ package: 'deb:trixie/neovim-runtime=0.10.4-8+deb13u1', from: 'usr/share/nvim/runtime', take: ['lua'] }],
  },
  'swift-docc': {
    language: 'swift',
    sources: ['swift-docc', 'swift-docc-symbolkit', 'swift-markdown'].map((name) => ({
      package: 'debsrc:trixie/swiftlang=6.0.3',
      from: name,
      take: ['Package.swift', 'Sources'],
      to: name,
    })),
  },
  'go-std': {
    language: 'go',
    sources: [{ package: 'deb:golang-1.19-src=1.19.8-2', from: 'usr/share/go-1.19/src' }],
    drop: ['cmd'],
  },
};

const SOURCE = {
  typescript: /\.tsx?$/,
  go: /\.go$/,
  kotlin: /\.(kt|java)$/,
  c: /\.[ch]$/,
  cpp: /\.(cc|h)$/,
  python: /\.py$/,
  java: /\.java$/,
  csharp: /\.cs$/,
  rust: /\.rs$/,
  lua: /\.lua$/,
  php: /\.php$/,
  swift: /\.swift$/,
  ruby: /\.rb$/,
};

export function commitAll(root) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@localhost', ...args], { cwd: root });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'corpus');
}

/** Lays a corpus out as a fresh git repository, which the measures may edit. */
export function checkOut(name, root) {
  const { language } = CORPORA[name];
  assemble(CORPORA[name], root);
  commitAll(root);
  const files = listFiles(root).filter((file) => SOURCE[language].test(file));
  const lines = files.reduce(
    (sum, file) => sum + fs.readFileSync(path.join(root, file), 'latin1').split('\n').length - 1,
    0,
  );
  return { name, language, root, files, lines };
}
