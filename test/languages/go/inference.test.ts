import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { edges, inModule, unbound, wrongCalls } from './helpers.ts';

const USER = `
      //- user.go
      package app
      type User struct{ «=name»Name string }
      type Other struct{ «=other»Name string }`;

/** Checks a fixture beside `User`, in which everything must bind and every call is right. */
async function checkAll(fixture) {
  const loaded = await check(inModule(USER + fixture));
  expect(unbound(loaded.graph)).toEqual([]);
  expect(wrongCalls(loaded.graph)).toEqual([]);
  return loaded;
}

describe('the type of a value', () => {
  it('follows results, containers, channels, closures and switches', async () => {
    await checkAll(`
      //- use.go
      package app
      type Users []*User
      type Loader func() (int, User)
      func find() (*User, error)
      func use(all Users, byOther map[Other]User, ch <-chan User, load Loader, x any, rest ...User) (named User) {
        u, err := find()
        u, again := nil, err
        _, second := load()
        hit, _ := byOther[Other{}]
        println(u.«name»Name, (*u).«name»Name, second.«name»Name, hit.«name»Name, named.«name»Name, again)
        for _, each := range append(all[1:], u) { println(each.«name»Name) }
        for k, v := range byOther { println(k.«other»Name, v.«name»Name) }
        for each := range ch { println(each.«name»Name) }
        select { case got, _ := <-ch: println(got.«name»Name) }
        switch v := x.(type) {
        case *User: println(v.«name»Name)
        case Other: println(v.«other»Name)
        }
        get := func() User { return rest[0] }
        println(get().«name»Name, x.(User).«name»Name, new(User).«name»Name, make([]User, 1)[0].«name»Name)
        println((*User)(nil).«name»Name, Users(nil)[0].«name»Name, User(Other{}).«name»Name)
        return
      }`);
  });

  it('binds the keys of literals, with their types left out too', async () => {
    await checkAll(`
      //- use.go
      package app
      import "example.com/metrics"
      const «=constant»Name, «=label»label = "n", "l"
      type Table map[string]*User
      var (
        a = []*User{{«name»Name: «constant»Name}}
        b = map[Other][]User{{«other»Name: ""}: {{«name»Name: ""}}}
        c = Table{«constant»Name: {«name»Name: ""}}
        d = [...]struct{ Name User }{{Name: User{«name»Name: ""}}}
        e = metrics.Labels{«label»label: ""}
      )`);
  });

  it('reports a key that its struct has lost, and one that it cannot decide', async () => {
    await check(
      inModule(`
      //- use.go
      package app
      import "example.com/lib"
      const «=limit»Limit = 1
      type Options struct{}
      var a, b = Options{«?»Limit: 1}, lib.Options{«?»Limit: 1}`),
    );
  });

  it('reads starred conversions and long lists of parameters', async () => {
    await checkAll(`
      //- use.go
      package app
      import "unsafe"
      func cast[T any](p unsafe.Pointer) *T
      func use(a, b, c, d, e, f, g, h, i, j, k, l User, p unsafe.Pointer) {
        all, one, other := *(*[]User)(p), *(**User)(p), *cast[Other](p)
        println(a.«name»Name, l.«name»Name, all[0].«name»Name, (*one).«name»Name, other.«other»Name)
      }`);
  });

  it('reads `new` of a value', async () => {
    await checkAll(`
      //- use.go
      package app
      func first(n int) User
      var a, b = new(first(1)).«name»Name, new(User{«name»Name: "a"})`);
  });

  it('flags a wrong number of arguments, but not multiple results or method expressions', async () => {
    const { graph } = await check(
      inModule(`
      //- use.go
      package app
      type T struct{}
      func (T) «=m»M(a int) {}
      func pair() (int, int)
      func one() int
      func add(a, b int) {}
      var stored = T.«m»M
      func right() { add(pair()); T.«m»M(T{}, 1); (*T).«m»M(nil, 1); m := T.«m»M; m(T{}, 1); stored(T{}, 1) }
      func wrong() { add(one()); T{}.«m»M() }`),
    );
    expect(wrongCalls(graph).map(({ from }) => from)).toEqual(Array(2).fill('use.go::wrong::function'));
  });
});

describe('members', () => {
  it('finds methods in other files, as calls and as values', async () => {
    const { graph, id } = await checkAll(`
      //- methods.go
      package app
      type Person = User
      func (u *User) «=greet»Greet() *User { return u }
      func (p Person) «=wave»Wave() {}
      type «=level»Level int
      func («level»Level) «=string»Text() string
      const ( Low «level»Level = iota; High )
      //- use.go
      package app
      func use(u User) {
        f := u.«greet»Greet
        println(f().«name»Name, (*User).«greet»Greet, High.«string»Text(), (1 + High).«string»Text())
        u.«wave»Wave()
      }`);
    expect(graph.container(id('wave'))).toBe('user.go::User::struct');
  });

  it('promotes the shallowest member, and neither of two at one depth', async () => {
    await check(
      inModule(`
      //- a.go
      package app
      import "sync"
      type «=base»Base struct{ «=id»ID, «=deep»Depth, «=left»Both int }
      func (*«base»Base) «=save»Save() {}
      type Side struct{ «=right»Both int }
      type Middle struct{ *«base»Base; Side; «=near»Depth int }
      type Top struct{ sync.Mutex; Middle }
      type Copy «base»Base
      func use(t Top, c Copy) {
        t.«save»Save()
        t.Lock()
        t.«?»Gone()
        println(t.«id»ID, t.«near»Depth, t.«base»Base.«deep»Depth, t.«?»Both, Middle{«base»Base: nil})
        println(c.«id»ID, c.«?»Save)
      }`),
    );
  });

  it('ignores a namesake that another package keeps private', async () => {
    await check(
      inModule(`
      //- lib/lib.go
      package lib
      type Base struct{ «=theirs»size int }
      //- a.go
      package app
      import "example.com/app/lib"
      type own struct{ «=ours»size int }
      type both struct{ lib.Base; own }
      var n = both{}.«ours»size`),
    );
  });

  it('says what a mention does', async () => {
    const { graph } = await checkAll(`
      //- use.go
      package app
      type ID int
      type Admin struct{ User }
      var table map[int]func(int)
      func callback() {}
      func use(u User, key int) { table[key](key); _ = ID(1); _ = User{}; u.«name»Name = ""; _ = callback }`);
    expect(edges(graph, 'extends', 'references', 'instantiates', 'accesses-property', 'calls', 'uses-type')).toEqual([
      'Admin extends User',
      'use accesses-property User.Name',
      'use instantiates User',
      'use references callback',
      'use references table',
      'use uses-type ID',
      'use uses-type User',
    ]);
  });
});

describe('generics', () => {
  it('substitutes through receivers, calls and constraints', async () => {
    await checkAll(`
      //- list.go
      package app
      type Namer interface{ «=label»Label() Other }
      type List[T any] struct{ items []T }
      type Named[T Namer] struct{ item T }
      type Users = List[User]
      type Team struct{ List[*User] }
      func (l *List[E]) «=first»First() E { return l.items[0] }
      func (n Named[X]) show() { println(n.item.«label»Label().«other»Name) }
      func «=zero»Zero[T any](n int) (t T) { return }
      func Must[T any](t T, err error) T { return t }
      func Map[S ~[]E, E, R any](s S, f func(E) R) []R
      func Last[S interface{ ~[]E }, E any](s S) E
      func Pair[A, B any](a A) (A, B)
      //- use.go
      package app
      type Others []Other
      func find() (User, error)
      func use(l Users, t Team, o Others) {
        println(l.«first»First().«name»Name, t.«first»First().«name»Name, Must(find()).«name»Name)
        println(«zero»Zero[User](1).«name»Name, «zero»Zero[List[*Other]](1).«first»First().«other»Name)
        println(Map(o, func(Other) User { return User{} })[0].«name»Name, Last(o).«other»Name)
        _, b := Pair[int, User](1)
        println(b.«name»Name)
      }`);
  });

  it('knows the generics of the standard library', async () => {
    await checkAll(`
      //- use.go
      package app
      import ("iter"; "maps"; "slices"; "sync"; "sync/atomic")
      func all() iter.Seq2[Other, *User]
      func use(byID map[int]User, p *atomic.Pointer[User]) {
        for o, u := range all() { println(o.«other»Name, u.«name»Name) }
        println(slices.Collect(maps.Values(byID))[0].«name»Name, p.Load().«name»Name)
        println(sync.OnceValue(func() User { return User{} })().«name»Name)
      }`);
  });

  it('doubts what the generics of another module hand back', async () => {
    const { graph } = await check(
      inModule(`${USER}
      //- use.go
      package app
      import "example.com/lo"
      func use(all []User, cache *lo.Cache[int, User]) {
        println(lo.First(all).«?»Name, cache.Get(1).«?»Name, lo.Open("path").Name)
      }`),
    );
    expect(unbound(graph)).toHaveLength(2);
  });
});
