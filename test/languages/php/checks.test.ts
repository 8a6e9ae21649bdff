import { cases } from '../../gates/marks.ts';

cases('PHP', (api, use) => ({ 'api.php': `<?php\n${api}\n`, 'use.php': `<?php\n${use}\n` }), [
  [
    'the class of a parameter, where no subclass could fit',
    'class A {} class B {} class C extends B {} interface I {} function take(A $value) {}',
    ['take(A', 'take(C'],
    `function f(A $a, B $b, I $i, $any) {
  take($a); // !type
  take($b); take($i); take($any);
}`,
  ],
  [
    'scalars, in strict mode',
    'class Box { public int $n; function size(): int {} }',
    ['int $n; function size(): int', 'array $n; function size(): string'],
    `declare(strict_types=1);
function f(Box $box): int {
  $box->n = 1; // !type
  return $box->size(); // !type
}`,
  ],
  ['no scalar that converts', 'function take(int $n) {}', ['int', 'string'], 'take(1);'],
  [
    'no type that only a docblock has',
    '/** @param int $n */ function take($n) {}',
    ['int $n */ function take($n', 'array $n */ function take($n = []'],
    'take(1);',
  ],
  [
    'no collection that a docblock calls an array',
    'class Bag {} function take(Bag $items) {}',
    ['function take(Bag $items', '/** @param int[] $items */ function take(Bag $items, $more = 1'],
    'take(new Bag);',
  ],
  ['too few arguments', 'function take($a) {}', ['$a', '$a, $b'], 'take(1); // !arity\ntake(1, 2, 3);'],
  ['no argument too many', 'function take($a, $b) {}', ['$a, $b', '$a'], 'take(1, 2);'],
  ['the name of an argument', 'function take($a = 1) {}', ['$a', '$b'], 'take(a: 1); // !argument\ntake(1);'],
  [
    'visibility',
    'class A { public function m() {} }',
    ['public', 'protected'],
    `class B extends A { function f() { $this->m(); } }
(new A)->m(); // !visibility`,
  ],
  [
    'a method that is no longer static',
    'class A { static function m() {} }',
    ['static ', ''],
    'class B extends A { function f() { A::m(); } }\nA::m(); // !type',
  ],
  ['a class that becomes abstract', 'class A {}', ['class', 'abstract class'], 'new A; // !type'],
  ['a class that becomes final', 'class A {}', ['class', 'final class'], 'class B extends A {} // !type'],
  [
    'a new method of an interface',
    'interface I { function a(); }',
    ['a();', 'a(); function b();'],
    `trait T { function b() {} }
class Whole implements I { use T; function a() {} }
abstract class Part implements I {}
class Lacking implements I { function a() {} } // !missing`,
  ],
  [
    'a parameter that an override lacks',
    'class A { function m($a) {} }',
    ['$a', '$a, $b = 1'],
    `class B extends A { function m($a, ...$rest) {} }
class C extends A { function m($a) {} } // !type`,
  ],
  [
    'a new case',
    'enum E { case A; }',
    ['A;', 'A; case B;'],
    `function f(E $e) {
  match ($e) { E::A => 1, default => 2 };
  match ($e) { E::A => 1 }; // !missing
}`,
  ],
  [
    'a removed method, and not its mention in a comment',
    'class A { function m() {} } class B {}',
    ['function m() {} } class B {}', '}'],
    `/** @param B $b */
function f(A $a, $b) {
  $a->m(); // !removed
  return [A::class, 'm']; // !removed
}`,
  ],
]);
