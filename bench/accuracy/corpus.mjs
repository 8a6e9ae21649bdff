// Reads the descriptions in corpora/ and lays corpora out. As a command, prints each corpus's directory:
//   node corpus.mjs [--from DIR] [--corpus NAME]...
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { cacheDir, ensureDir, installLocked, unpacked } from './packages.mjs';

export const corpusOptions = {
  from: { type: 'string', default: import.meta.dirname },
  corpus: { type: 'string', multiple: true, default: [] },
};

/** The corpora that the command-line options select; all those in `corpora/` if none is named. */
export function selectCorpora({ from, corpus: names }) {
  const known = fs.readdirSync(path.join(from, 'corpora')).map((file) => path.basename(file, '.json'));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`no corpus "${unknown}"; there are ${known.join(', ')}`);
  return (names.length > 0 ? names : known).map((name) => ({
    name,
    ...JSON.parse(fs.readFileSync(path.join(from, 'corpora', `${name}.json`), 'utf8')),
    truthFile: path.resolve(from, 'truth', `${name}.json.gz`),
    // An npm application has one; any other describes its `dependencies`.
    lockFile: [path.resolve(from, 'locks', `${name}.json.gz`)].find(fs.existsSync),
  }));
}

/** Sorted relative paths of the files under `root`. Installed packages and dot entries, such as an index, are left out. */
export function listFiles(root, dir = '') {
  return fs
    .readdirSync(path.join(root, dir), { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.') && entry.name !== 'node_modules')
    .flatMap((entry) =>
      entry.isDirectory() ? listFiles(root, path.posix.join(dir, entry.name)) : path.posix.join(dir, entry.name),
    )
    .sort();
}

function checksum(root) {
  const hash = createHash('sha256');
  for (const file of listFiles(root)) {
    const content = fs.readFileSync(path.join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

export function assemble({ sources, drop = [], write = {} }, root) {
  for (const { package: id, from = '.', take = ['.'], to = '.' } of sources) {
    for (const entry of take) {
      fs.cpSync(path.join(unpacked(id), from, entry), path.join(root, to, entry), {
        recursive: true,
        dereference: true,
        filter: fs.existsSync, // Debian links to files of other packages
      });
    }
  }
  for (const entry of drop) fs.rmSync(path.join(root, entry), { recursive: true });
  for (const [file, content] of Object.entries(write)) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
}

export const isApplication = (corpus) => Boolean(corpus.lockFile || corpus.dependencies);

/** The directory with a corpus's `dependencies`. It is named by their description, so a change lays them out anew. */
export function dependenciesOf({ name, dependencies }) {
  if (!dependencies) return undefined;
  const { sources, drop, write } = dependencies;
  const digest = createHash('sha256')
    .update(JSON.stringify([sources, drop, write]))
    .digest('hex');
  return ensureDir(path.join(cacheDir, `${name}-dependencies-${digest.slice(0, 8)}`), (dir) =>
    assemble(dependencies, dir),
  );
}

/** The variables that a corpus sets for the server and the oracle. `$DEPENDENCIES` in a value stands for `dir`. */
export function environmentOf(corpus, dir = dependenciesOf(corpus)) {
  const variables = Object.entries(corpus.dependencies?.env ?? {});
  return Object.fromEntries(variables.map(([name, value]) => [name, value.replaceAll('$DEPENDENCIES', () => dir)]));
}

/** Makes the dependencies appear in the corpus as `dependencies.link`, a dot entry that the checksum leaves out. */
function linkDependencies(corpus, root) {
  const name = corpus.dependencies?.link;
  if (!name) return;
  const [link, target] = [path.join(root, name), path.relative(root, dependenciesOf(corpus))];
  if (fs.lstatSync(link, { throwIfNoEntry: false }) && fs.readlinkSync(link) === target) return;
  fs.rmSync(link, { force: true });
  fs.symlinkSync(target, link, 'dir');
  fs.writeFileSync(path.join(root, '.gitignore'), `${name}\n`);
}

/** Returns the corpus's directory, laying it out afresh if it is missing or has been changed. */
export function layOut(corpus) {
  const root = path.join(cacheDir, corpus.name);
  if (fs.existsSync(root) && checksum(root) !== corpus.checksum) {
    console.error(`${root} differs from its checksum; laying it out again`);
    fs.rmSync(root, { recursive: true });
  }
  ensureDir(root, (dir) => {
    assemble(corpus, dir);
    const actual = checksum(dir);
    if (actual !== corpus.checksum)
      throw new Error(`${corpus.name} has checksum ${actual}, not the one in its description`);
    if (corpus.lockFile) installLocked(corpus.lockFile, dir);
  });
  linkDependencies(corpus, root);
  return root;
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  for (const corpus of selectCorpora(parseArgs({ options: corpusOptions }).values)) console.log(layOut(corpus));
}
