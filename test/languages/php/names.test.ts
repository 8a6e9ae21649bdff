import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

const MAIL = String.raw`
      //- src/Mail/Mailer.php
      <?php
      namespace App\Mail;
      class «=mailer»Mailer { const «=limit»LIMIT = 1; static function «=make»make(): static {} function «=send»send() {} }
      function «=render»render() {}
      const «=from»FROM = 'a';`;

describe('names', () => {
  it('are found through imports, groups, renames and prefixes', async () => {
    const { graph, id } = await check(String.raw`${MAIL}
      //- src/Shop.php
      <?php
      namespace App;
      use App\Mail\{«mailer»Mailer as «mailer»Post, function «render»render as «render»draw, const «from»FROM};
      use App\Mail as M;
      function go(«mailer»Post $a, M\«mailer»Mailer $b, \App\Mail\«mailer»Mailer $c, namespace\Mail\«mailer»mailer $d) {
        «mailer»post::«make»make()->«send»send();
        «render»draw(«from»FROM, Mail\«mailer»Mailer::«limit»LIMIT, M\«render»render());
        $a->«send»SEND(Mail\«?»Gone::class, «?»from);
      }
    `);
    const renamed = graph.incoming(id('render')).find(({ kind, name }) => kind === 'calls' && name === 'draw');
    expect(renamed.route).toEqual([{ file: 'src/Shop.php', name: 'draw' }]);
  });

  it('of functions and constants fall back to the global ones, and those of classes do not', () =>
    check(String.raw`
      //- lib.php
      <?php
      if (!function_exists('help')) { function «=help»help() {} }
      function «=outer»both() {}
      define('«=root»ROOT', __DIR__);
      class «=tool»Tool {}
      //- a.php
      <?php
      namespace A { function «=inner»both() {} «inner»both(); \«outer»both(); «help»help(«root»ROOT); new «?»Tool; new \«tool»Tool; }
      namespace B { use «tool»Tool; «outer»both(strlen(PHP_EOL), mb_strlen('')); new «tool»Tool; «?»lost(); }
    `));

  it('keep a method, a property and a constant apart', () =>
    check(`
      //- a.php
      <?php
      class A { const «=c»a = 1; public $«=p»a; static $«=s»b; function «=m»a() {} }
      function f(A $a) { $a->«p»a; $a->«m»a(); A::«c»a; A::$«s»b; $a::«c»a; $a?->«p»a; "$a->«p»a {$a->«m»a()} $b[key]"; }
    `));

  it('mean the class that Composer would load, or the nearest', () =>
    check(String.raw`
      //- one/composer.json
      { "autoload": { "psr-4": { "App\\": "src/" } } }
      //- one/src/User.php
      <?php namespace App; class «=one»User {}
      //- one/old/User.php
      <?php namespace App; class «=old»User {}
      //- one/old/Use.php
      <?php new App\«one»User; new App\Models\«?»Gone; new Other\Thing;
      //- two/lib/User.php
      <?php namespace App; class «=two»User {}
      //- two/index.php
      <?php new App\«two»User;
    `));

  it('are in strings and callables', () =>
    check(String.raw`${MAIL}
      //- a.php
      <?php
      use App\Mail\«mailer»Mailer;
      function f(«mailer»Mailer $m, $data) {
        return ['App\Mail\«mailer»Mailer', "App\\Mail\\«mailer»Mailer@«send»send", [$m, '«send»send'], [«mailer»Mailer::class, '«make»make'],
          $m->«send»send(...), App\Mail\«render»render(...), [$m, 'data'], '<?php new \App\Mail\«mailer»Mailer; ?>', ['send', 'make']];
      }
    `));

  it('of files are followed', async () => {
    const { graph } = await check(`
      //- lib/a.php
      <?php function «=a»a() {}
      //- lib/b.php
      <?php
      //- lib/c.php
      <?php
      //- web/index.php
      <?php require_once __DIR__ . '/../lib/a.php'; include dirname(__DIR__) . '/lib/b.php'; require('lib/c.php');
      require __DIR__ . '/../vendor/autoload.php'; require '«?»gone.php'; «a»a();
    `);
    const imported = graph.edgesIn('web/index.php').filter(({ kind }) => kind === 'imports');
    expect(imported.flatMap(({ to }) => graph.symbol(to).decl?.file.path ?? [])).toEqual([
      'lib/a.php',
      'lib/b.php',
      'lib/c.php',
    ]);
  });
});

describe('syntax', () => {
  it('includes that of PHP 8.4 and 8.5', () =>
    check(`
      //- a.php
      <?php
      class Box {
        public string $«=label»label { get => $this->«size»size; set(Box $other) { $other->«open»open(); } }
        function __construct(public private(set) int $«=size»size, final public Box $«=inner»inner) {}
        function «=open»open(): Box { return clone($this, ['x' => 1]); }
      }
      function «=same»same(Box $box): Box {}
      (void) new Box(1, 2)->«inner»inner->«open»open();
      (new Box(1, 2) |> «same»same(...))->«label»label;
      __halt_compiler(); raw data (
    `));

  it('includes pages', () =>
    check(`
      //- a.php
      <?php class Post { public $«=title»title; }
      //- page.phtml
      <h1><?php /** @var Post[] $posts */ foreach ($posts as $post): ?>
        <?php if ($post): ?><b><?= $post->«title»title ?></b><?php else: ?>title<?php endif ?>
      <?php endforeach ?></h1>
    `));
});
