// Makes knockon.vsix: the extension, and in server/ the checkout's build with the packages that it loads. Those have
// native code, so the file is for this platform.
import fs from 'node:fs';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { isUnused } from '../../trim.mjs';

const extension = import.meta.dirname;
const checkout = path.resolve(extension, '../..');
const server = path.join(extension, 'server');
const modules = path.join(checkout, 'node_modules');

const { packages } = JSON.parse(fs.readFileSync(path.join(checkout, 'package-lock.json'), 'utf8'));
const loaded = Object.keys(packages).filter((dir) => dir !== '' && !packages[dir].dev);
// The addon and the packages of other platforms may be absent.
const parts = ['dist', 'LICENSE', 'workers/syntax/addon/build/Release/knockon.node', ...loaded].filter((part) =>
  fs.existsSync(path.join(checkout, part)),
);

/** A nested package is copied by its own entry, if it has one. */
const filter = (file) =>
  path.basename(file) !== 'node_modules' && !isUnused(path.relative(modules, file).replaceAll(path.sep, '/'));

fs.rmSync(server, { recursive: true, force: true });
try {
  for (const part of parts)
    fs.cpSync(path.join(checkout, part), path.join(server, part), { recursive: true, dereference: true, filter });
  await createVSIX({
    cwd: extension,
    packagePath: path.join(checkout, 'knockon.vsix'),
    target: `${process.platform}-${process.arch}`,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  fs.rmSync(server, { recursive: true, force: true });
}
