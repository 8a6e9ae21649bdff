import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

const overridesIn = (graph) =>
  graph
    .files()
    .flatMap(({ path }) => graph.edgesIn(path))
    .filter(({ kind }) => kind === 'overrides')
    .map(({ from, to }) => [from, to].map((id) => graph.symbol(id).qualifiedName).join(' > '))
    .toSorted();

describe('classes', () => {
  it('inherit, and know `static` and `parent`', () =>
    check(`
      //- Base.php
      <?php
      abstract class Base {
        function «=init»__construct() {}
        static function «=make»make(): static { return new static(); }
        function «=fluent»fluent() { return $this; }
        function «=own»own(): self {}
      }
      //- Cart.php
      <?php
      class Cart extends Base {
        function __construct() { parent::«init»__construct(); }
        function «=total»total() { parent::«fluent»fluent()->«total»total(); static::«make»make()->«total»total(); }
      }
      Cart::«make»make()->«fluent»fluent()->«total»total();
      Cart::«make»make()->«own»own()->«?»total();
    `));

  it('take the methods of traits, under any name', async () => {
    const { graph } = await check(`
      //- traits.php
      <?php
      trait Loud { function «=loud»say() { return $this->«name»name . $this->«?»lost(); } function «=wave»wave() {} }
      trait Quiet { function «=quiet»say() {} }
      trait Nested { use Loud; }
      interface Greeter { function «=wanted»wave(); }
      class Base { function «=base»say() {} }
      //- Host.php
      <?php
      class Host extends Base implements Greeter {
        use Nested, Quiet { Quiet::«quiet»say insteadof Nested; Nested::«loud»say as protected «loud»shout; }
        private $«=name»name;
        function go() { $this->«quiet»say(); $this->«loud»shout(); $this->«wave»wave(); parent::«base»say(); }
      }
    `);
    expect(overridesIn(graph)).toEqual(['Loud.wave > Greeter.wave', 'Quiet.say > Base.say']);
  });

  it('give a trait what it asks for', async () => {
    const { graph } = await check(`
      //- a.php
      <?php
      trait Loud { abstract function «=asked»name(); function say() { $this->«asked»name(); } }
      class Base { function «=given»name() {} }
      class Host extends Base { use Loud; function go() { $this->«given»name(); } }
    `);
    expect(overridesIn(graph)).toEqual(['Base.name > Loud.name']);
  });

  it('may be what a call through a library reaches', () =>
    check(String.raw`
      //- a.php
      <?php
      class Log implements Psr\Log\Logger, Countable { function debug() {} function count() {} }
      function f(Psr\Log\Logger $log, Countable $some, Psr\Log\Other $other) {
        $log->«?»debug(); $log->info(); $some->«?»count(); $other->debug();
      }
    `));

  it('promote properties, which named arguments set', () =>
    check(`
      //- a.php
      <?php
      class Money { function «=format»format() {} }
      class Line { function __construct(public readonly Money $«=price»price, int $count = 1) { $price->«format»format(); } }
      class Gift extends Line {}
      //- b.php
      <?php
      (new Gift(count: 2, «price»price: new Money))->«price»price->«format»format();
    `));

  it('may be enums or anonymous', () =>
    check(`
      //- a.php
      <?php
      enum Suit: string { case «=hearts»Hearts = 'h'; const «=wild»WILD = self::«hearts»Hearts; function «=label»label() {} }
      Suit::from('h')->«label»label(); Suit::«wild»WILD->«label»label(); Suit::«hearts»Hearts->value;
      foreach (Suit::cases() as $suit) $suit->«label»label();
      $one = new class(Suit::«hearts»Hearts) { function __construct(public Suit $suit) {} function «=go»go() { $this->suit->«label»label(); } };
      $one->«go»go();
    `));

  it('override methods, properties and constants, but nothing private', async () => {
    const { graph } = await check(`
      //- a.php
      <?php
      class «=a»A { const K = 1; protected $p; private $q; function m() {} private function n() {} static function s() {} }
      class B extends «a»A { const K = 2; protected $p; private $q; function m() {} function n() {} static function s() {} public $m; }
    `);
    expect(overridesIn(graph)).toEqual(['B.K > A.K', 'B.m > A.m', 'B.p > A.p', 'B.s > A.s']);
  });

  it('have what their docblocks declare, and leave the rest of a magic class unknown', async () => {
    const { graph } = await check(`
      //- a.php
      <?php
      class Team { function «=lead»lead() {} function __invoke(): Team {} }
      class Store { function «=real»find() {} }
      /**
       * @property-read Team $«=team»team
       * @method static Team «=first»first(int $a = 1, string ...$rest)
       * @method Team «=find»find()
       * @mixin Team
       */
      class User extends Store { function __call($name, $arguments) {} }
      function f(User $user) {
        $user->«team»team->«lead»lead(); User::«first»first()()->«lead»lead(); $user->«find,real»find()->«lead»lead();
        $user->«lead»lead(); $user->«?»other(); $user->«?»field;
      }
    `);
    expect(graph.unboundIn('a.php').map(({ reason }) => reason)).toEqual(['base type unknown', 'member not found']);
  });
});
