import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

const PETS = `
      //- pets.php
      <?php
      interface Pet {}
      class Cat implements Pet { function «=cat»go(): Cat {} }
      class Dog implements Pet { function «=dog»go(): Dog {} }
      //- a.php
      <?php`;

describe('docblocks', () => {
  it.each([
    ['?Cat', '$a'],
    ['Cat|false', '$a'],
    ['Cat[]', '$a[0]'],
    ['array<string, list<Cat>>', "$a['x'][1]"],
    ["array{cat?: Cat, 'dog': Dog}", "$a['cat']"],
    ['array{\n * Dog,\n * Cat,\n * }', '$a[1]'],
    ['class-string<Cat>', '(new $a)'],
    ['callable(int, Dog=): Cat', '$a(1)'],
    ['\\Generator<int, Cat>', '$a->current()'],
    ['iterable<Cat>', 'iterator_to_array($a)[0]'],
    ['Cat&\\Countable', '$a'],
    ['(Cat|null)[]', 'end($a)'],
  ])('give the type %s', (type, value) =>
    check(`${PETS}\n      /** @param ${type} $a the Dog */\n      function f($a) { ${value}->«cat»go(); }\n`),
  );

  it('have templates, aliases and conditions', () =>
    check(`${PETS}
      /**
       * @template T of Pet
       * @implements IteratorAggregate<int, T>
       * @phpstan-type Pair array{Cat, Dog}
       */
      class Home implements IteratorAggregate {
        /** @param T $pet */ function __construct(public Pet $pet) {}
        /** @template U @param callable(T): U $f @return U */ function map($f) {}
        /** @return ($all is true ? T[] : null) */ function all($all) {}
      }
      /** @extends Home<Dog> @phpstan-import-type Pair from Home as Two */
      class Kennel extends Home {
        /**
         * @return array
         * @psalm-return Two
         */
        function pair() {}
      }
      function f(Kennel $kennel) {
        (new Home(new Cat))->pet->«cat»go();
        foreach ($kennel as $dog) $dog->«dog»go();
        $kennel->map(fn ($dog) => [$dog->«dog»go(), new Cat])[1]->«cat»go();
        $kennel->all(true)[0]->«dog»go();
        [, $second] = $kennel->pair();
        $second->«dog»go();
      }
    `));

  it('are inherited', () =>
    check(`${PETS}
      interface Shelter { /** @param Dog[] $dogs @return Cat[] */ function swap(array $dogs): array; }
      class Barn implements Shelter { function swap(array $dogs): array { $dogs[0]->«dog»go(); } }
      (new Barn)->swap([])[0]->«cat»go();
    `));

  it('declare variables, and use the classes that they name', () =>
    check(`${PETS}
      class «=bird»Bird {}
      /** @throws «bird»Bird|Gone when a Bird is gone */
      function f($any) {
        /** @var Cat $a */
        $a = $a->«?»go();
        /** @var Dog */
        $b = $a->«cat»go();
        /** @var «bird»Bird $c */
        foreach ($any as $c) $b->«dog»go();
      }
    `));

  it('may be nested too deeply, or cut short', async () => {
    const types = ['array<'.repeat(5000), '('.repeat(5000), 'callable():'.repeat(5000), 'array{a:', 'Cat|'];
    const { graph } = await check(`${PETS}\n      ${types.map((each) => `/** @var ${each} */ $a = 1;`).join('')}`);
    expect(graph.file('a.php')).toBeDefined();
  });
});

describe('values', () => {
  it('follow assignments through branches and loops', () =>
    check(`${PETS}
      function f($any) {
        $a = new Cat; $a->«cat»go();
        $a = new Dog; $a->«dog»go();
        if ($any) $a = new Cat;
        $a->«cat,dog»go();
        if ($any) { $a = new Cat; } else { $a = new Dog; return; }
        $a->«cat»go();
        $last = null; $all = [];
        while ($any) { $last?->«dog»go(); $last = new Dog; $all[] = $last; }
        array_map(function ($each) use ($a) { $each->«dog»go(); $a->«cat»go(); $last->«?»go(); }, $all);
        switch ($any) { case 1: $b = new Cat; break; default: $b = new Dog; }
        ($b ?? null)->«cat,dog»go();
        try { $c = new Cat; } catch (Dog $e) { $e->«dog»go(); $c->«cat»go(); }
        $any->«?»go();
      }
    `));

  it('are narrowed', () =>
    check(`${PETS}
      function f(Pet $a, Cat|Dog $b, $any) {
        if ($a instanceof Cat && $a->«cat»go()) $a->«cat»go();
        elseif ($a instanceof Cat || $a instanceof Dog) $a->«cat,dog»go();
        $a->«?»go();
        $b instanceof Cat ? $b->«cat»go() : $b->«dog»go();
        match (true) { $a instanceof Dog => $a->«dog»go(), default => $a->«?»go() };
        if ($any->«?»pet instanceof Dog) $any->«?»pet->«dog»go();
        if (!($a instanceof Dog)) throw new Exception();
        $a->«dog»go();
        assert($any instanceof Cat);
        $any->«cat»go();
      }
    `));

  it('type what has no type', () =>
    check(`${PETS}
      class Home {
        private $cat;
        private array $dogs = [];
        function __construct(Cat $cat) { $this->cat = $cat; $this->dogs['a'] = new Dog; }
        function cat() { return $this->cat; }
        function dogs(): iterable { yield from $this->dogs; }
      }
      //- b.php
      <?php
      function f(Home $home) { $home->cat()->«cat»go(); foreach ($home->dogs() as $dog) $dog->«dog»go(); }
    `));
});
