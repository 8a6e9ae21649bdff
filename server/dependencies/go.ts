// Go's module cache, and `vendor` folders.
//
//   cache/MODULE@VERSION/…        a module as the cache has it, by its import path and without the cache's escapes
//   cache/MODULE@VERSION@OTHER/…  the module OTHER, percent-encoded, where it replaces MODULE
//   root/…                        the repository's own folder, for what is vendored in it
import os from 'node:os';
import path from 'node:path';
import { onDisk, textAt, type Ecosystem, type Repository } from './ecosystem.ts';

const CACHED = /^cache\/([^@]+)@([^/@]+)(?:@([^/]+))?(.*)/;

const HOST = String.raw`(?:^|/)vendor/[a-z0-9-]+(?:\.[a-z0-9-]+)*`;
/** A folder such as `vendor/chart.js` or `vendor/socket.io` may hold any language. */
const VENDORED = new RegExp(
  String.raw`${HOST}\.(?:com|org|in|dev)/|(?:^|/)vendor/(?:go\.[^/]+|(?:sigs\.)?k8s\.io)/|${HOST}\.[a-z]+/.*\.go$`,
);

/** Whether a file, or a folder with a slash after it, is a copy of another module. The path alone decides, in any revision. */
export const isVendored = (file: string): boolean => file.includes('vendor/') && VENDORED.test(file);

function configDir(): string {
  if (process.platform === 'win32') return process.env['APPDATA'] ?? '';
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library/Application Support');
  return process.env['XDG_CONFIG_HOME'] || path.join(os.homedir(), '.config');
}

/** The environment comes before what `go env -w` has stored. */
function moduleCache(): string {
  const stored = textAt(process.env['GOENV'] || path.join(configDir(), 'go/env')) ?? '';
  const setting = (name: string) => process.env[name] || new RegExp(`^${name}=(.*)`, 'm').exec(stored)?.[1];
  const goPath = setting('GOPATH')?.split(path.delimiter)[0] || path.join(os.homedir(), 'go');
  return setting('GOMODCACHE') || path.join(goPath, 'pkg/mod');
}

/** The cache also serves file systems that ignore case. */
const escaped = (name: string): string => name.replaceAll(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);

export function go({ root }: Repository): Ecosystem {
  const cache = moduleCache();
  return onDisk((file) => {
    if (file.startsWith('root/')) return path.join(root, file.slice('root/'.length));
    const [, module, version, other, rest] = CACHED.exec(file) ?? [];
    return module && path.join(cache, escaped(`${other ? decodeURIComponent(other) : module}@${version}`), rest!);
  });
}
