// Renames or removes a used declaration, with uses planted where no edge can lead. None may go unlisted.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { usages } from '../../server/queries/impact.ts';
import { graphOf } from '../support/graph.ts';
import { diffOf } from './support.ts';

// `@` stands for the name. `home` takes the declaration, and `user` a string, on the line after its bound use.
const LANGUAGES = {
  typescript: {
    home: ['shop/cart.ts', (member) => `export class Cart {\n  keep() {}\n  ${member}\n}\n`],
    members: ['@() { return 1; }', '@ = 1;'],
    user: [
      'shop/use.ts',
      (text) => `import { Cart } from './cart';\nexport const a = (c: Cart) => c.@;\nexport const b = ${text};\n`,
    ],
    unread: [
      ['docs/page.mdx', 'Total: {cart.@}'],
      ['legacy/view.coffee', 'x = cart.@'],
    ],
  },
  python: {
    home: ['shop/cart.py', (member) => `class Cart:\n    keep = 0\n    ${member}\n`],
    members: ['def @(self): return 1', '@ = 1'],
    user: ['shop/use.py', (text) => `from shop.cart import Cart\ndef a(c: Cart): return c.@\nb = ${text}\n`],
    unread: [
      ['fast.pyx', 'x = cart.@'],
      ['look.ipynb', '{"cells": [{"cell_type": "code", "source": ["cart.@"]}]}'],
    ],
  },
  java: {
    home: ['shop/Cart.java', (member) => `package shop;\npublic class Cart {\n  ${member}\n}\n`],
    members: ['public int @;'],
    user: [
      'shop/Use.java',
      (text) => `package shop;\nclass Use { int a(Cart c) { return c.@; }\n  String b = ${text}; }\n`,
    ],
    unread: [
      ['shop/View.scala', 'def show(c: Cart) = c.@'],
      ['web/cart.jsp', '<b>${cart.@}</b>'],
    ],
  },
  kotlin: {
    home: ['shop/Cart.kt', (member) => `package shop\nclass Cart {\n  ${member}\n}\n`],
    members: ['val @ = 1', 'var @: Int = 1'],
    user: ['shop/Use.kt', (text) => `package shop\nfun a(c: Cart) = c.@\nval b = ${text}\n`],
    unread: [
      ['tools/report.main.kts', 'println(cart.@)'],
      ['web/cart.jsp', '<b>${cart.@}</b>'],
    ],
  },
  lua: {
    home: ['shop/cart.lua', (member) => `local Cart = {}\nCart.keep = 0\n${member}\nreturn Cart\n`],
    members: ['function Cart.@() return 1 end', 'Cart.@ = 1'],
    user: ['shop/use.lua', (text) => `local cart = require('shop.cart')\nprint(cart.@)\nlocal b = ${text}\n`],
    unread: [
      ['plugin/cart.vim', 'call v:lua.cart.@()'],
      ['view.fnl', '(print cart.@)'],
    ],
  },
  swift: {
    home: ['Shop/Cart.swift', (member) => `class Cart {\n  ${member}\n}\n`],
    members: ['var @ = 1', 'var @: Int { 1 }'],
    user: ['Shop/Use.swift', (text) => `import Foundation\nfunc a(c: Cart) -> Int { c.@ }\nlet b = ${text}\n`],
    unread: [
      ['Shop/View.m', 'int x = cart.@;'],
      ['Shop/Main.storyboard', '<view customClass="Cart"><outlet property="@" destination="a1"/></view>'],
    ],
  },
  csharp: {
    home: ['Cart.cs', (member) => `namespace shop;\npublic class Cart {\n  ${member}\n}\n`],
    members: ['public int @;', 'public int @ { get; set; }'],
    user: ['Use.cs', (text) => `namespace shop;\nclass Use { int A(Cart c) => c.@;\n  string b = ${text}; }\n`],
    unread: [
      ['Pages/Cart.razor', '<p title="x">\0(Model.@)</p>'],
      ['Cart.xaml', '<Label Text="{Binding @}" />'],
    ],
  },
  php: {
    home: ['Cart.php', (member) => `<?php\nclass Cart {\n  ${member}\n}\n`],
    members: ['public $@;'],
    user: ['use.php', (text) => `<?php\nfunction a(Cart $c) { return $c->@; }\n$b = ${text};\n`],
    unread: [
      ['views/cart.blade.php', '<b>{!! $cart->@ !!}</b>'],
      ['templates/cart.html.twig', '{{ cart.@ }}'],
    ],
  },
  go: {
    home: ['shop/cart.go', (member) => `package shop\ntype Cart struct {\n\t${member}\n}\n`],
    members: ['@ int'],
    user: ['shop/use.go', (text) => `package shop\nfunc a(c Cart) int { return c.@ }\nvar b = ${text}\n`],
    unread: [
      ['shop/view.templ', 'templ Show(c Cart) { <b>{ c.@ }</b> }'],
      ['web/cart.gohtml', '{{ .@ }}'],
    ],
    extra: { 'go.mod': 'module example.com/m\n' },
    spell: (name) => name[0].toUpperCase() + name.slice(1),
  },
  rust: {
    home: ['src/cart.rs', (member) => `pub struct Cart {\n    pub keep: u8,\n    ${member}\n}\n`],
    members: ['pub @: i32,'],
    user: ['src/lib.rs', (text) => `mod cart;\npub fn a(c: cart::Cart) -> i32 { c.@ }\npub const B: &str = ${text};\n`],
    unread: [['templates/cart.tera', '{{ cart.@ }}']],
    extra: { 'Cargo.toml': '[package]\nname = "shop"\n' },
  },
  c: {
    home: ['cart.h', (member) => `int keep(void);\n${member}\n`],
    members: ['int @(int count);'],
    user: ['use.c', (text) => `#include "cart.h"\nint a(void) { return @(1); }\nconst char *b = ${text};\n`],
    unread: [
      ['start.S', 'call @'],
      ['view.m', 'int x = @(2);'],
    ],
    isFree: true,
  },
};

const STRINGS = ['"@"', '"shop.Cart.@"', '"<b>{{ cart.@ }}</b>"'];
const TEMPLATES = [
  ['web/cart.html', '<p>{{ cart.@ }}</p>'],
  ['web/list.j2', '{% if cart.@ %}yes{% endif %}'],
  ['config/jobs.yaml', 'job: shop.Cart.@'],
];

describe.each(Object.entries(LANGUAGES))('in %s', (_, { home, members, user, unread, extra, spell, isFree }) => {
  it('no planted use is absent from both the consumers and what is possible', async () => {
    const plants = [...unread, ...(isFree ? [] : TEMPLATES)];
    const property = fc.asyncProperty(
      fc.constantFrom('total', 'name', 'unitPrice', 'unit_price', 'größe').map(spell ?? String),
      fc.constantFrom(...members),
      fc.constantFrom(...(isFree ? STRINGS.slice(0, 1) : STRINGS)),
      fc.subarray(plants, { minLength: 1 }),
      fc.nat(3),
      fc.boolean(),
      async (name, member, text, planted, padding, isRenamed) => {
        const named = (source, as = name) => source.replaceAll('@', as).replace('\0', '@');
        const files = { ...extra, [home[0]]: home[1](named(member)), [user[0]]: named(user[1](text)) };
        for (const [path, source] of planted) files[path] = `${'\n'.repeat(padding)}${named(source)}\n`;
        const wanted = [`${user[0]}:2`, `${user[0]}:3`, ...planted.map(([path]) => `${path}:${padding + 1}`)];
        const missing = (...lists) => {
          const listed = new Set(lists.flat().map(({ file, line }) => `${file}:${line}`));
          return wanted.filter((place) => !listed.has(place));
        };

        const graph = await graphOf(files);
        const asked = finish(usages(graph, graph.symbolsNamed(name)[0]));
        expect([missing(asked.consumers, asked.possible), asked.complete]).toEqual([[], false]);
        const changed = await diffOf(files, { [home[0]]: home[1](isRenamed ? named(member, `${name}2`) : '') });
        expect([missing(changed.broken, changed.possible), changed.complete]).toEqual([[], false]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
