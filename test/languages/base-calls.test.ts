// Each extractor marks the sites that ask a base class for a member, and no others.
import { expect, it } from 'vitest';
import { namesBase } from '../../server/queries/consumers.ts';
import { graphOf } from '../support/graph.ts';

// Each calls `f` twice: first on the base class, then on a value that is only called like it.
const SOURCES = {
  'a.ts': 'class A { f() {} }\nclass B extends A { f(base: A) { super.f(); base.f(); } }',
  'a.py': 'class A:\n  def f(self): pass\nclass B(A):\n  def f(self, base: A):\n    super().f()\n    base.f()\n',
  'A.java': 'class A { void f() {} }\nclass B extends A { void g(A base) { super.f(); base.f(); } }',
  'I.java': 'interface I { default void f() {} }\nclass B implements I { void g(I base) { I.super.f(); base.f(); } }',
  'a.cs': 'class A { public void f() {} }\nclass B : A { void g(A super) { base.f(); super.f(); } }',
  'a.cpp': 'struct A { void f() {} };\nstruct B : A { void g(A base) { A::\n f(); base.f(); } };',
  'a.rs': 'struct A;\nimpl A { fn f(&self) {} }\nfn g(base: A) { A::f(&base); base.f(); }',
};

it.each(Object.entries(SOURCES))('marks the call of a base in %s', async (path, text) => {
  const edges = (await graphOf({ [path]: text })).edgesIn(path);
  expect(edges.filter(({ name, kind }) => name === 'f' && kind === 'calls').map(namesBase)).toEqual([true, false]);
});
