// Which files `tests` selects for a change, and when it says that the list may be incomplete.
import { describe, expect, it } from 'vitest';
import { select } from './support.ts';

const MIXED = {
  'src/rates.json': '{ "eur": 1 }',
  'src/rates.ts': "import rates from './rates.json';\nexport const eur = () => rates.eur;\n",
  'src/rates.test.ts': "import { eur } from './rates';\nit('a', () => eur());\n",
  'src/other.test.ts': "it('b', () => {});\n",
  'src/prepare.ts': 'globalThis.ready = 1;\n',
  'vitest.config.ts': "export default { test: { setupFiles: ['./src/prepare.ts'] } };\n",
  'yarn.lock': 'a',
  'package.json': JSON.stringify(
    { scripts: { geo: 'node scripts/geo.js' }, jest: { setupFiles: ['./scripts/env.js'] } },
    null,
    2,
  ),
  'scripts/geo.js': 'run(1);',
  'scripts/env.js': 'run(1);',
  'shop/money.py': 'def cents(): return 1\n',
  'tests/test_money.py': 'from shop.money import cents\ndef test_cents(): cents()\n',
  'tests/data/orders.csv': 'a',
  'docs/guide.md': 'a',
  'static/site.css': 'a {}',
};
const SCRIPTS = ['src/other.test.ts', 'src/rates.test.ts'];

describe('a changed file', () => {
  it.each([
    ['src/rates.json', '{ "eur": 2 }', ['src/rates.test.ts'], true],
    ['docs/guide.md', 'b', [], true],
    ['static/site.css', 'b {}', [], true],
    ['scripts/geo.js', 'run(2);', [], true],
    ['scripts/env.js', 'run(2);', SCRIPTS, true],
    ['yarn.lock', 'b', SCRIPTS, false],
    ['src/prepare.ts', 'globalThis.ready = 2;\n', SCRIPTS, true],
    ['vitest.config.ts', 'export default {};\n', SCRIPTS, false],
    ['tests/data/orders.csv', 'b', [...SCRIPTS, 'tests/test_money.py'], false],
    ['shop/migrations/0002_more.py', 'operations = []\n', ['tests/test_money.py'], false],
  ])('%s', async (path, text, files, complete) => {
    expect(await select(MIXED, { [path]: text })).toEqual([files, complete]);
  });
});

describe('a changed symbol', () => {
  const CENTS = { 'shop/money.py': ['1', '2'] };

  it("is not doubted for another language's minified script", async () => {
    const files = { ...MIXED, 'static/lib.min.js': `var cents=1;${'a(1);'.repeat(20_000)}` };
    expect(await select(files, CENTS)).toEqual([['tests/test_money.py'], true]);
  });

  it('leads through a template to the tests of what renders it', async () => {
    const files = {
      'shop/money.py': 'class Money:\n    def cents(self): return 1\n',
      'templates/shop/row.html': '{{ price.cents }}',
      'templates/shop/bill.html': '{% include "shop/row.html" %}',
      'shop/mail.py': 'def bill(render): return render("shop/bill.html")\n',
      'tests/test_mail.py': 'from shop.mail import bill\ndef test_bill(): bill(print)\n',
      'tests/test_other.py': 'def test_other(): pass\n',
    };
    expect(await select(files, CENTS)).toEqual([['tests/test_mail.py'], false]);
    const unnamed = { ...files, 'shop/mail.py': 'def bill(render): pass\n' };
    expect(await select(unnamed, CENTS)).toEqual([['tests/test_mail.py', 'tests/test_other.py'], false]);
  });

  it('does not lead through a template to the tests that only load what renders it', async () => {
    const files = {
      'shop/models.py': 'class Order:\n    def total(self): return 1\n',
      'shop/views.py':
        'from flask import render_template\ndef show(o): render_template("a.html", o=o)\ndef ping(): pass\n',
      'shop/templates/a.html': '{{ o.total() }}',
      'tests/test_show.py': 'from shop.views import show\ndef test_show(): show(None)\n',
      'tests/test_ping.py': 'from shop.views import ping\ndef test_ping(): ping()\n',
    };
    expect(await select(files, { 'shop/models.py': ['1', '2'] })).toEqual([['tests/test_show.py'], false]);
  });

  it("leads through a framework's entry point to a test that asks for a URL, and not to one that reverses a list", async () => {
    const files = {
      'shop/jobs.py': 'from celery import shared_task\n@shared_task\ndef send(): return 1\n',
      'tests/test_page.py': 'from django.urls import reverse\ndef test_page(name): reverse(name)\n',
      'tests/test_list.py': 'def test_list(rows): rows.reverse()\n',
    };
    expect(await select(files, { 'shop/jobs.py': ['1', '2'] })).toEqual([['tests/test_page.py'], false]);
  });

  it('leads through a route to the tests that make requests', async () => {
    const files = {
      'shop/money.py': 'from flask import Flask\napp = Flask("a")\n@app.get("/cents")\ndef show(): return 1\n',
      'tests/test_http.py': 'def test_get(client): client.get("/cents")\n',
      'tests/test_named.py': 'from flask import url_for\ndef test_get(client): client.get(url_for("a.b"))\n',
      'tests/test_other.py': 'def test_other(): pass\n',
    };
    expect(await select(files, CENTS)).toEqual([['tests/test_http.py', 'tests/test_named.py'], false]);
  });

  it('is doubted when a test in a language that is not read spells it', async () => {
    const files = {
      'Tax.java': 'class Tax { int vatRate() { return 1; } }',
      'TaxTest.scala': 'def t() = Tax().vatRate()',
    };
    expect(await select(files, { 'Tax.java': ['1', '2'] })).toEqual([[], false]);
  });
});
