import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { checkCrate, targets } from './support.ts';

describe('impls', () => {
  it('belong to their type, in any file and under any name', async () => {
    const { graph, id } = await check(`
      //- src/lib.rs
      mod more;
      pub struct «=User»User { «=id»id: u32 }
      pub type Member = «User»User;
      pub trait «=Named»Named { fn «=name»name(&self); }
      mod other { pub struct User; impl User { pub fn new() {} } }
      fn f() { «User»User::«new»new().«save»save(); Member::«new»new().«own»name(); }
      //- src/more.rs
      use crate::{«User»User as «User»Account, Member};
      impl «User»Account { pub fn «=new»new() -> Self { Self { «id»id: 0 } } }
      impl Member { pub fn «=save»save(&self) { self.«id»id; Self::«new»new(); } }
      impl crate::«Named»Named for «User»Account { fn «=own»name(&self) {} }
    `);
    expect(graph.container(id('save'))).toBe(id('User'));
    expect(targets(graph, id('User'), 'implements')).toEqual([id('Named')]);
    expect(targets(graph, id('own'), 'overrides')).toEqual([id('name')]);
  });

  it('are chosen by type arguments, and conversions by their argument', async () => {
    const { graph, id } = await checkCrate(`
      struct A; struct B; struct Of<T>(T);
      impl Of<A> { fn «=a»go(&self) {} }
      impl Of<B> { fn «=b»go(&self) {} }
      impl From<A> for B { fn «=fromA»from(_: A) -> B { B } }
      impl From<String> for B { fn «=fromString»from(_: String) -> B { B } }
      fn f() { Of(A).«a»go(); Of(B::«fromA»from(A)).«b»go(); B::«fromString»from(String::new()); }
      fn «=convert»convert(a: A) -> B { a.into() }
    `);
    expect(id('fromA')).toBe('src/lib.rs::B.from(From<A>)::method');
    expect(targets(graph, id('convert'), 'calls')).toEqual([id('fromA')]);
  });

  it('keep a field apart from a method, and put inherent methods first', async () => {
    await checkCrate(`
      struct S { «=field»len: usize }
      trait Len { fn «=declared»len(&self) -> usize; }
      impl S { fn «=method»len(&self) -> usize { self.«field»len } }
      impl Len for S { fn «=implemented»len(&self) -> usize { self.«method»len() } }
      fn f(s: S) { S::«method»len(&s); Len::«declared»len(&s); <S as Len>::«implemented»len(&s); }
    `);
  });
});

describe('traits', () => {
  it('give default methods, and methods through bounds, supertraits and objects', async () => {
    const { graph, id } = await checkCrate(`
      trait «=Base»Base { fn «=id»id(&self); fn «=twice»twice(&self) { self.«id»id() } }
      trait «=Store»Store: «Base»Base { const «=MAX»MAX: u8; fn «=open»open() -> Self; }
      struct «=Disk»Disk;
      impl «Base»Base for «Disk»Disk { fn «=diskId»id(&self) {} }
      fn f<T: «Store»Store, U>(u: &U, a: impl «Base»Base, b: Box<dyn «Store»Store + Send>, d: «Disk»Disk) where U: «Base»Base {
        T::«open»open().«id»id(); T::«MAX»MAX; u.«id»id(); a.«twice»twice(); b.«id»id(); d.«diskId»id(); d.«twice»twice();
      }
    `);
    expect(targets(graph, id('Store'), 'extends')).toEqual([id('Base')]);
    expect(targets(graph, id('Disk'), 'implements')).toEqual([id('Base')]);
  });

  it('resolve associated types', async () => {
    await checkCrate(`
      struct Row { «=id»id: u8 }
      trait Show { fn «=show»show(&self); }
      trait Source { type Out: Show; fn read(&self) -> Self::Out; fn first(&self) -> Option<Self::Out> { None } }
      struct Table;
      impl Source for Table { type Out = Row; fn read(&self) -> Self::Out { todo!() } }
      impl Iterator for Table { type Item = Row; fn next(&mut self) -> Option<Row> { None } }
      fn f<S: Source, R: Source<Out = Row>>(s: S, r: R, t: Table, o: <Table as Source>::Out, i: impl Iterator<Item = Row>) {
        s.read().«show»show(); r.read().«id»id; t.read().«id»id; t.first().unwrap().«id»id; o.«id»id;
        i.map(|row| row.«id»id); t.filter(|row| row.«id»id > 0); for row in t { row.«id»id; }
      }
    `);
  });

  it('extend other types only where they are imported', async () => {
    await check(`
      //- src/lib.rs
      mod ext; mod user;
      //- src/ext.rs
      pub trait Loud { fn shout(&self); }
      pub trait Quiet { fn shout(&self); }
      impl Loud for str { fn «=loud»shout(&self) {} }
      impl Quiet for str { fn «=quiet»shout(&self) {} }
      pub trait Marked {}
      pub trait Extra { fn «=extra»extra(&self) {} }
      impl<T: Marked> Extra for T {}
      //- src/user.rs
      use crate::ext::{Loud as _, Extra, Marked};
      struct Yes; struct No;
      impl Marked for Yes {}
      fn f(text: String) { text.«loud»shout(); Yes.«extra»extra(); No.«?»extra(); }
    `);
  });
});
