// What a file that is no source is, judged by its path alone. That decides whether it could name a symbol, and what a
// change to it could hide. A file that nothing here describes is taken to be able to do anything.
import { baseOf, extensionOf } from '../model/paths.ts';

/**
 * - `code`: a programming language that is not read.
 * - `template`: markup with expressions in it.
 * - `settings`: values that a program or a framework reads, which may name symbols and files.
 * - `schema`: what code or types are generated from. Its names are its own.
 * - `lock`: the versions of a language's packages.
 * - `data`: records, translations and snapshots.
 * - `media`: pictures, fonts, archives and style sheets.
 * - `tooling`: what steers editors, formatters, packaging and CI, and no program or test.
 * - `prose`: documentation.
 */
export type Nature = 'code' | 'template' | 'settings' | 'schema' | 'lock' | 'data' | 'media' | 'tooling' | 'prose';

export interface Format {
  nature: Nature;
  /** Of a language that is not read. */
  name?: string;
  /** The languages whose symbols it can name, or whose programs a change to it can affect. Undefined for all. */
  reaches?: readonly string[];
  /** How its spellings are found; undefined if it has none. */
  scanner?:
    'code' | 'script' | 'notebook' | 'template' | 'markup' | 'blade' | 'erb' | 'haml' | 'settings' | 'keyed' | 'rows';
}

const words = (list: string): string[] => list.split(' ').filter(Boolean);

/** Each with its extensions and the languages that it calls directly. `script` has comments that start with `#`. */
const LANGUAGES: [name: string, extensions: string, reaches: string, scanner?: Format['scanner']][] = [
  ['Assembly', '.s .S .asm', 'c go rust'],
  ['C or C++ fragment', '.def .in .y .yy .l .ll .i', 'c'],
  ['C, C++ or PHP fragment', '.inc', 'c php'],
  ['Drupal module', '.module .install .theme', 'php'],
  ['C++ module', '.cppm .ixx .mpp .cxxm', 'c'],
  ['Clojure', '.clj .cljs .cljc', 'java typescript'],
  ['CoffeeScript', '.coffee', 'typescript', 'script'],
  ['CUDA', '.cu .cuh .hip', 'c'],
  ['Arduino', '.ino', 'c'],
  ['Cython', '.pyx .pxd .pxi', 'python c', 'script'],
  ['Dart', '.dart', ''],
  ['Elixir', '.ex .exs', '', 'script'],
  ['Erlang', '.erl', ''],
  ['F#', '.fs .fsx .fsi', 'csharp'],
  ['C# script', '.csx', 'csharp'],
  ['Fennel', '.fnl', 'lua'],
  ['Fortran', '.f .f90 .f95', 'c'],
  ['Groovy', '.groovy', 'java'],
  ['Haskell', '.hs', ''],
  ['Julia', '.jl', '', 'script'],
  ['Jupyter', '.ipynb', 'python', 'notebook'],
  ['Kotlin script', '.kts', 'java'],
  ['Lisp', '.el .lisp', ''],
  ['Luau', '.luau', 'lua'],
  ['MDX', '.mdx .svx', 'typescript', 'markup'],
  ['MoonScript', '.moon', 'lua'],
  ['Objective-C', '.m .mm', 'c swift'],
  ['OCaml', '.ml .mli', ''],
  ['Perl', '.pl .pm', '', 'script'],
  ['QML', '.qml', 'c python typescript'],
  ['R', '.r .R', '', 'script'],
  ['Razor', '.razor .cshtml', 'csharp', 'markup'],
  ['Scala', '.scala .sc', 'java'],
  ['Teal', '.tl', 'lua'],
  ['templ', '.templ', 'go'],
  ['Glimmer', '.gts .gjs', 'typescript'],
  ['Vim script', '.vim', 'lua'],
  ['Visual Basic', '.vb', 'csharp'],
  ['Zig', '.zig', 'c'],
];

const template = (reaches?: string): Format => ({
  nature: 'template',
  reaches: reaches === undefined ? undefined : words(reaches),
  scanner: 'template',
});
const lock = (reaches: string): Format => ({ nature: 'lock', reaches: words(reaches) });

const SETTINGS: Format = { nature: 'settings', scanner: 'settings' };
const DATA: Format = { nature: 'data' };
const PROSE: Format = { nature: 'prose' };
/** It may still run a file or name an entry point, as a Dockerfile does. */
const TOOLING: Format = { nature: 'tooling', scanner: 'settings' };

const EXTENSIONS: [extensions: string, Format][] = [
  ...LANGUAGES.map(([name, extensions, reaches, scanner = 'code']): [string, Format] => [
    extensions,
    { nature: 'code', name, reaches: words(reaches), scanner },
  ]),
  ['.html .htm .xhtml .xml .tmpl .tpl .mustache .liquid .j2 .jinja .jinja2 .twig .tera .txt .mjml .eml', template()],
  ['.hbs .handlebars .ejs .pug .jade .njk .eta .marko', template('typescript')],
  ['.latte', template('php')],
  ['.gohtml .gotmpl', template('go')],
  ['.jsp .jspx .tag .ftl .ftlh .vm .peb .jte .fxml', template('java')],
  ['.xaml .axaml .aspx .ascx .tt', template('csharp')],
  ['.erb .rhtml', { ...template('ruby'), scanner: 'erb' }],
  ['.haml .slim .jbuilder .builder .rabl .rsb .axlsx .prawn', { ...template('ruby'), scanner: 'haml' }],
  ['.storyboard .xib', { nature: 'settings', reaches: ['swift', 'c'], scanner: 'settings' }],
  ['.djhtml .mako .pt', template('python')],
  // Resolvers go by the names of the schema's fields.
  ['.graphql .graphqls .gql', { nature: 'schema', scanner: 'script' }],
  // The rows that seed a database may name what a scheduler runs.
  ['.sql', { nature: 'schema', scanner: 'rows' }],
  ['.prisma .thrift .avsc .avdl .fbs .capnp .xsd .wsdl .smithy .ddl', { nature: 'schema' }],
  ['.lock .lockb', { nature: 'lock' }],
  ['.csv .tsv .jsonl .ndjson .geojson .topojson .parquet .sqlite .sqlite3 .db .mmdb .dat .bin .pkl .npy .npz', DATA],
  [
    '.po .pot .mo .xlf .xliff .arb .resx .strings .xcstrings .stringsdict .snap .ambr .golden .expected .out .log .har',
    DATA,
  ],
  ['.pem .crt .cer .key .der .pub .asc .p12 .pfx .jks .patch .diff .map', DATA],
  ['.so .dll .dylib .a .o .lib .exe .jar .class .wasm .node .pyc .whl', DATA],
  ['.png .jpg .jpeg .gif .webp .avif .ico .icns .bmp .tif .tiff .svg .psd .ai .xcf .eps .pdf', { nature: 'media' }],
  ['.woff .woff2 .ttf .otf .eot .mp3 .mp4 .wav .ogg .webm .mov .flac .zip .gz .tgz .bz2 .xz .zst', { nature: 'media' }],
  ['.css .scss .sass .less .styl .pcss .webmanifest', { nature: 'media' }],
  ['.md .markdown .rst .adoc .asciidoc .org .tex .texi .man .1 .3 .5 .8 .rtf .docx .cff', PROSE],
];

const BY_EXTENSION = new Map(
  EXTENSIONS.flatMap(([extensions, format]) => words(extensions).map((each) => [each, format] as const)),
);

const BY_NAME: [RegExp, Format][] = [
  [/^(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|deno\.lock)$/, lock('typescript')],
  [/^((poetry|uv|pdm|Pipfile)\.lock|[\w.-]*(requirements|constraints)[\w.-]*\.(txt|in))$/, lock('python')],
  [/^go\.(work\.)?sum$/, lock('go')],
  [/^(composer|symfony)\.lock$/, lock('php')],
  [/\.blade\.php$/, { nature: 'code', name: 'Blade', reaches: ['php'], scanner: 'blade' }],
  [/^Gemfile\.lock$/, lock('ruby')],
  [/^(Package\.resolved|Podfile\.lock|Cartfile\.resolved)$/, lock('swift')],
  [/^Cargo\.lock$/, lock('rust')],
  [/^gradle\.lockfile$/, lock('java')],
  [/^packages\.lock\.json$/, lock('csharp')],
  [/^(CMakeLists\.txt|.*\.cmake(\.in)?|(GNU)?[Mm]akefile(\.\w+)?|configure\.\w+|meson\.build)$/, SETTINGS],
  [/^(README|LICEN[CS]E|COPYING|CHANGE(LOG|S)|ChangeLog|NEWS|AUTHORS|CONTRIBUTORS|NOTICE|TODO)([-.][\w.-]*)?$/, PROSE],
  [/^(CODEOWNERS|MAINTAINERS|\.mailmap|\.git(ignore|attributes|keep|-blame-ignore-revs)|\.keep|\.\w+ignore)$/, PROSE],
  [
    /^(Dockerfile.*|.*\.[Dd]ockerfile|Procfile|(\w+-)?compose[\w.-]*\.ya?ml|.*\.service|robots\.txt|\.editorconfig)$/,
    TOOLING,
  ],
  [/^\.(prettier|eslint|stylelint|oxlint|markdownlint|pylint|commitlint|lintstaged|release)rc(\.\w+)?$/, TOOLING],
  [/^(biome\.jsonc?|renovate\.json5?|\.?codecov\.ya?ml|mkdocs\.ya?ml|\.flake8|\.clang-(format|tidy))$/, TOOLING],
  [/^(\.?mypy\.ini|\.?ruff\.toml|pyrightconfig\.json|uwsgi\.ini|(netlify|fly)\.toml|vercel\.json)$/, TOOLING],
  [/^(phpstan[\w.-]*\.neon|(psalm|\.?phpcs|phpmd)[\w-]*\.xml|pint\.json)(\.dist)?$/, TOOLING],
  [/^\.(pre-commit-config|gitlab-ci|travis|readthedocs|golangci|goreleaser)\.ya?ml$|^\.?rustfmt\.toml$/, TOOLING],
  [/^\.(swiftlint\.yml|swiftformat|swift-format)$/, TOOLING],
  [/^(\.luacheckrc|\.luacov|\.?stylua\.toml|selene\.toml)$/, TOOLING],
  [/^\.(rubocop(_todo)?|standard)\.yml$/, TOOLING],
];

const TOOLING_DIRECTORY = /(^|\/)\.(github|gitlab|circleci|husky|vscode|idea|devcontainer|changeset)\//;
const TRANSLATIONS = /(^|\/)(i18n|l10n|intl|lang|langs|locales?|translations?|messages)\//;
const SAMPLES = /(^|\/)(test[-_]?data|_*(fixtures?|snapshots)_*)\//i;
const DOCUMENTATION = /(^|\/)(docs?|documentation)\//;
const TEST_DIRECTORY = /(^|\/)(tests?|specs?|e2e|test_?data|test-data|_*(tests|fixtures?|snapshots|mocks)_*)\//i;
/** Frameworks fill fields from the keys of these. */
const KEYED = /^(application|appsettings|bootstrap|config|settings)\b.*\.(ya?ml|json|toml|properties|ini)$/;

/** Whatever is here may be read by a test that walks the directory. */
export const isTestData = (path: string): boolean => TEST_DIRECTORY.test(path);

export const isDocumentation = (path: string): boolean => /^(docs?|documentation)\//.test(path);

export function formatOf(path: string): Format {
  const name = baseOf(path);
  const known = BY_EXTENSION.get(extensionOf(path)) ?? BY_EXTENSION.get(extensionOf(path).toLowerCase());
  if (known?.nature === 'code' && extensionOf(path) !== '.in') return known;
  const format = BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? known;
  if (format && format.nature !== 'template') return format;
  if (TOOLING_DIRECTORY.test(path)) return TOOLING;
  if (format) return extensionOf(path) === '.txt' && DOCUMENTATION.test(path) ? PROSE : format;
  if (TRANSLATIONS.test(path) || SAMPLES.test(path) || /^messages(_\w+)?\.properties$/.test(name)) return DATA;
  return KEYED.test(name) ? { nature: 'settings', scanner: 'keyed' } : SETTINGS;
}

const INTERPRETERS: [RegExp, string][] = [
  [/^(python|pypy)[\d.]*$|^uv$/, '.py'],
  [/^j?ruby[\d.]*$/, '.rb'],
  [/^node(js)?$/, '.js'],
  [/^php[\d.]*$/, '.php'],
  [/^(lua(jit)?[\d.-]*|resty)$/, '.lua'],
  [/^(deno|bun|tsx|ts-node)$/, '.ts'],
];

/** The extension that a script's `#!` line stands for, if the file has none and is in a language that is read. */
export function scriptExtension(path: string, text: string): string | undefined {
  if (!text.startsWith('#!') || extensionOf(path) !== '') return undefined;
  const words = text
    .slice(2, 200)
    .split(/[\r\n]/, 1)[0]!
    .trim()
    .split(/\s+/)
    .map(baseOf);
  const program = words.find((word) => !/^(env|npx|-.*|\w+=.*)$/.test(word)) ?? '';
  return INTERPRETERS.find(([name]) => name.test(program))?.[1];
}
