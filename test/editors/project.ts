// The repository that every editor opens. Its TypeScript and its Go each use a type behind an alias.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, inject } from 'vitest';
import { knockon, tempRepo } from '../support/process.ts';
import { INSTALLED, program } from './programs.ts';

const FILES = {
  'src/user.ts': `export interface User {
  email: string;
}

export function greet(user: User): string {
  return user.email;
}
`,
  'src/index.ts': `export { User as Account } from './user';\n`,
  // The emoji puts the alias at a different column in bytes, in characters and in UTF-16.
  'src/mail é.ts': `import { Account } from './index';
import { greet } from './user';

export function send(face = '😀', to: Account) {
  return face + greet(to);
}

export function main() {
  send('', { email: 'a' });
}
`,
  'src/user.test.ts': `import { greet } from './user';\nit('greets', () => greet({ email: 'a' }));\n`,
  'src/twins.ts': `export class Left { save() {} }\nexport class Right { save() {} }\nnew Right().save();\n`,
  'go.mod': 'module example.com/shop\n\ngo 1.21\n',
  'cart.go':
    'package shop\n\n// Cart holds what is about to be bought.\ntype Cart struct{ Items int }\n\ntype Basket = Cart\n',
  'pay.go': 'package shop\n\nfunc Pay(cart Cart) int { return cart.Items }\n\nfunc Fill(basket Basket) {}\n',
};

/** A committed repository, with an environment that has the installed copy as `knockon` and none of the user's settings. */
export function editorRepo({ command = 'knockon' } = {}) {
  const repo = tempRepo(FILES, { git: true });
  // A plugin takes long to delete, and the daemon would write its cache meanwhile.
  afterAll(() => knockon(repo, ['daemon', 'stop']));
  const scratch = path.dirname(repo.root);
  const bin = path.join(scratch, 'bin');
  fs.mkdirSync(bin);
  const script = (name, command) =>
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${command} "$@"\n`, { mode: 0o755 });
  // By its full path, since code-server brings a Node of its own.
  script(command, `exec '${process.execPath}' '${inject('bin')}'`);
  // What gopls starts can outlive the editor, so it must write nothing where a test is about to clean up.
  const [gopls, state] = [program('gopls'), path.join(INSTALLED, 'gopls-state')];
  script(
    'gopls',
    `PATH='${path.dirname(gopls)}':$PATH XDG_CACHE_HOME='${state}' XDG_CONFIG_HOME='${state}' exec '${gopls}'`,
  );
  const homes = ['CONFIG', 'DATA', 'STATE', 'CACHE'].map((name) => [`XDG_${name}_HOME`, path.join(scratch, name)]);
  const env = {
    ...repo.env,
    ...Object.fromEntries(homes),
    HOME: scratch,
    LC_ALL: 'C.UTF-8',
    PATH: bin + path.delimiter + process.env.PATH,
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    CGO_ENABLED: '0',
  };
  return { ...repo, scratch, env };
}
