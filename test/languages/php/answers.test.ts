import { describe, expect, it } from 'vitest';
import { runsFor } from '../../../clients/cli/runner.ts';
import { testsOfSymbol } from '../../../server/queries/flows/selection.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { at, auditOf, diffOf } from '../../gates/support.ts';
import { project } from '../../queries/support.ts';
import { load, parseFixture } from '../../support/fixture.ts';

describe('what may use a PHP symbol', () => {
  const FILES = String.raw`
    //- src/Post.php
    <?php
    namespace App;
    class «=post»Post extends \Illuminate\Database\Eloquent\Model {
      private $«=secret»draftText;
      function «=scope»scopeLive($query) {}
      function «=getter»getTitle() {}
    }
    function «=helper»shout() {}
    //- src/use.php
    <?php
    function f($any) { $any->live(); $any->draftText; $any->shout(); }
    //- config/services.yaml
    services:
      App\Post: ~
    //- resources/views/post.blade.php
    <p>shout {{-- shout() --}}</p>
    @if (shout(')')) <x-card :title="$post->getTitle()" /> @endif
    //- templates/post.html.twig
    {{ post.title }}
  `;

  it.each([
    ['scope', ['src/use.php:2:26']],
    ['secret', []],
    ['helper', ['resources/views/post.blade.php:2:6']],
    ['getter', ['resources/views/post.blade.php:2:41', 'templates/post.html.twig:1:9']],
    ['post', ['config/services.yaml:2:7']],
  ])('is listed for the %s', async (label, places) => {
    const { usages } = await project(FILES);
    const found = usages(label).possible.filter(({ reason }) => label !== 'post' || reason === 'dotted path');
    expect(found.map(at).toSorted()).toEqual(places);
  });
});

it('breaks the uses of a class that moves to another namespace, under any name', async () => {
  const files = {
    'A.php': '<?php\nnamespace Old;\nclass A {}',
    'b.php': '<?php\nuse Old\\A as B;\nnew B;',
    'c.php': '<?php\nnamespace Old;\nuse Old\\A;\nclass C {}',
  };
  const { broken } = await diffOf(files, { 'A.php': ['Old', 'Young'] });
  expect(broken.map(at)).toEqual(['b.php:2:9', 'b.php:2:14', 'b.php:3:5']);
});

describe('tests', () => {
  const SUITE = String.raw`
    //- src/Cart.php
    <?php class Cart { function «=total»total() {} static function «=rows»rows() {} function «=empty»clear() {} }
    //- tests/CartTest.php
    <?php
    use PHPUnit\Framework\{TestCase, Attributes\DataProvider, Attributes\Test};
    class CartTest extends TestCase {
      function setUp(): void { (new Cart)->clear(); }
      function testTotal() { $this->assertSame(1, $this->createMock(Cart::class)->total()); }
      /** @test @dataProvider sums */ function adds() {}
      #[Test, DataProvider('sums')] function subtracts() {}
      static function sums() { return Cart::rows(); }
    }
    //- tests/Pest/CartTest.php
    <?php
    describe('a cart', function () {
      it('has a total', fn () => expect((new Cart)->total())->toBe(1));
    });
    test('rows', function ($row) {})->with(Cart::rows());
  `;

  it.each([
    ['total', ['has a total', 'testTotal']],
    ['rows', ['adds', 'rows', 'subtracts']],
    ['empty', ['adds', 'subtracts', 'testTotal']],
  ])('are those that reach %s', async (label, names) => {
    const { graph, id } = await load(SUITE);
    const { tests } = finish(testsOfSymbol(graph, id(label)));
    expect(tests.map((each) => graph.symbol(each.id).name).toSorted()).toEqual(names);
  });

  it('that a class inherits run with its file', async () => {
    const { graph, id } = await load(String.raw`
      //- src/Cart.php
      <?php class Cart { function «=total»total() {} }
      //- tests/Base.php
      <?php abstract class Base extends PHPUnit\Framework\TestCase { function testTotal() { (new Cart)->total(); } }
      //- tests/SmallTest.php
      <?php class SmallTest extends Base {}
    `);
    expect(finish(testsOfSymbol(graph, id('total'))).files).toContain('tests/SmallTest.php');
  });

  it.each([
    [
      'tests/CartTest.php',
      'function testTotal() {',
      'function testTotal() { $this->markTestSkipped();',
      'is now skipped',
    ],
    ['tests/CartTest.php', 'assertSame(1, ', 'assertNotNull(', 'less strictly'],
    ['tests/Pest/CartTest.php', 'toBe(1));', 'toBe(1))->skip();', 'is now skipped'],
  ])('are audited: %s, %s', async (path, before, after, message) => {
    const edits = { 'src/Cart.php': ['total() {}', 'total() { return 2; }'], [path]: [before, after] };
    const { findings } = await auditOf(parseFixture(SUITE).files, edits);
    expect(findings.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
  });

  it('are given to PHPUnit by class, and to Pest by file', () => {
    const files = ['tests/ATest.php', 'tests/b/BTest.php', 'web/a.test.ts'];
    const argsOf = (program) => runsFor([program], { files, cwd: '.', isComplete: true })[0].command.slice(1);
    expect(argsOf('vendor/bin/phpunit')).toEqual(['--filter', String.raw`/(?:^|\\)(?:ATest|BTest)::/`]);
    expect(argsOf('vendor/bin/pest')).toEqual(files.slice(0, 2));
  });
});
