// Composer's `vendor` folder as it lies on a disk.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { isInVendor } from '../../../server/dependencies/composer.ts';
import { outline } from '../../../workers/languages/php/outline.ts';
import { open } from '../../runtime/support.ts';
import { dump } from '../../support/graph.ts';
import { tempRepo } from '../../support/process.ts';

const map = (...lines) =>
  `<?php\n$vendorDir = dirname(__DIR__);\nreturn array(\n${lines.map((each) => `    ${each},\n`).join('')});\n`;
const picking = (result) =>
  `/** @template A @template B @param A $a @param B $b @return ${result} */ function pick($a, $b) { return 1; }`;

const OWN = {
  'composer.json': '{ "require": { "acme/kit": "1", "acme/old": "1", "acme/late": "1" } }',
  'own.php': '<?php class A { function run() {} } class B { function run() {} }',
};
const vendor = (dir, result) => ({
  [`${dir}/composer/autoload_psr4.php`]: map(
    String.raw`'Acme\\Kit\\' => array($vendorDir . '/acme/none', $vendorDir . '/acme/kit/src')`,
  ),
  [`${dir}/composer/autoload_namespaces.php`]: map(String.raw`'Old\\' => array($vendorDir . '/acme/old/lib')`),
  [`${dir}/composer/autoload_classmap.php`]: map(
    `'Mapped' => $vendorDir . '/acme/old/all.php'`,
    `'A' => $baseDir . '/own.php'`,
  ),
  [`${dir}/composer/autoload_files.php`]: map(`'f00d' => $vendorDir . '/acme/kit/helpers.php'`),
  [`${dir}/acme/kit/src/Deep/Tool.php`]: String.raw`<?php namespace Acme\Kit\Deep; class Tool extends \Mapped {}`,
  [`${dir}/acme/kit/helpers.php`]: `<?php if (!function_exists('pick')) { ${picking(result)} }`,
  [`${dir}/acme/old/lib/Old/Tool.php`]: `<?php namespace Old; class Tool { ${picking(result)} }`,
  [`${dir}/acme/old/all.php`]: `<?php class Mapped { ${picking(result)} }`,
});
const using = (callee) => ({ 'main.php': `<?php ${callee}(new A, new B)->run();` });

const targetsIn = (graph) => graph.edgesIn('main.php').map(({ to }) => graph.symbol(to).qualifiedName);
const graphIn = async (repo) => (await open(repo)).current();

describe('an installed package', () => {
  it.each([
    [String.raw`(new Acme\Kit\Deep\Tool)->pick`, 'acme/kit'],
    [String.raw`(new Old\Tool)->pick`, 'acme/old'],
    ['pick', 'acme/kit'],
  ])('types %s', async (callee, name) => {
    const repo = tempRepo({ ...OWN, '.gitignore': 'vendor\n', ...vendor('vendor', 'B'), ...using(callee) });
    const targets = targetsIn(await graphIn(repo));
    expect(targets.filter((each) => each.endsWith('run'))).toEqual(['B.run']);
    expect(targets).toContain(name);
  });

  it('is in the folder that the manifest names', async () => {
    const manifest = { 'composer.json': '{ "config": { "vendor-dir": "lib/third" } }', '.gitignore': 'third\n' };
    const repo = tempRepo({ ...OWN, ...manifest, ...vendor('lib/third', 'A'), ...using('pick') });
    expect(targetsIn(await graphIn(repo))).toContain('A.run');
  });

  it('is none of the repository, although it is checked in', async () => {
    const graph = await graphIn(tempRepo({ ...OWN, ...vendor('vendor', 'A'), ...using('pick') }));
    expect(graph.files().map((file) => file.path)).toEqual(['main.php', 'own.php']);
    expect(targetsIn(graph)).toContain('A.run');
    expect(
      ['resources/views/vendor/mail/html/a.blade.php', 'lang/vendor/kit/en/a.php', 'vendor/a.php'].filter(isInVendor),
    ).toEqual([]);
  });

  it('is waited for, and read once it is there', async () => {
    const repo = tempRepo({ ...OWN, '.gitignore': 'vendor\n', ...using(String.raw`(new Acme\Kit\Deep\Tool)->pick`) });
    const before = await graphIn(repo);
    expect(before.entries.get('main.php').resolution.waiting.map(([name]) => name)).toEqual(['acme/kit']);
    for (const [file, text] of Object.entries(vendor('vendor', 'A'))) {
      fs.mkdirSync(path.dirname(path.join(repo.root, file)), { recursive: true });
      fs.writeFileSync(path.join(repo.root, file), text);
    }
    expect(dump(await graphIn(repo)).join('\n')).toContain('A.run');
  });

  it('loses only the bodies of its functions', () => {
    const kept = (body) =>
      `<?php use function a\\{b}; class A { /** } */ abstract function f(); function g($a = '{') {${body}} }`;
    expect(outline(kept(` if ($a) { "}"; } // }\n <<<X\n}\nX; `))).toBe(kept(''));
  });
});
