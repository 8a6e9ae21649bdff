import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check } from '../../support/fixture.ts';
import { checkCrate, crate, unbound } from './support.ts';

const USER = `
  use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::{Arc, Mutex, RwLock}};
  pub struct User { «=name»name: String }
  struct Pet { name: String }
  fn load() -> Result<User, ()> { todo!() }
`;

/** Every site must be bound, and the marked ones to `User.name`. */
async function reaches(source, dependencies?) {
  const { graph } = await checkCrate(USER + source, dependencies);
  expect(unbound(graph)).toEqual([]);
}

describe('the type of a value', () => {
  it('passes through pointers, locks and Deref', () =>
    reaches(`
      struct Admin(User);
      impl std::ops::Deref for Admin { type Target = User; fn deref(&self) -> &User { &self.0 } }
      fn f(a: Arc<Mutex<User>>, b: Rc<RefCell<User>>, c: &Box<Admin>, d: RwLock<Vec<User>>, u: User) {
        a.lock().unwrap().«name»name; b.borrow_mut().«name»name; c.«name»name; c.0.«name»name;
        d.read().unwrap()[0].«name»name; Arc::new(u).clone().«name»name; Arc::clone(&a).lock().unwrap().«name»name;
      }
    `));

  it('passes through ?, await and Option', () =>
    reaches(`
      async fn fetch() -> std::io::Result<Option<User>> { todo!() }
      async fn f() {
        load()?.«name»name; fetch().await?.as_ref()?.«name»name; load().ok().map(|u| u.«name»name);
        async { load() }.await.map_err(|_| 1)?.«name»name; Some(load()?).and_then(|u| Some(u)).unwrap().«name»name;
      }
    `));

  it('passes through collections and iterators', () =>
    reaches(`
      fn f(all: &[User], map: HashMap<u8, User>, pets: Vec<Pet>) {
        for (i, (u, p)) in all[1..].iter().zip(&pets).enumerate() { u.«name»name; p.name; }
        for (_, u) in &map { u.«name»name; }
        map[&1].«name»name; map.values().flat_map(|u| vec![u]).last().unwrap().«name»name;
        let some: Vec<_> = pets.iter().filter_map(|_| load().ok()).collect();
        some[0].«name»name;
        (0..2).map(|_| load()).collect::<Result<Vec<_>, _>>()?.first()?.«name»name;
      }
    `));

  it('is completed by later statements', () =>
    reaches(`
      fn f() -> Vec<User> {
        let mut list = Vec::new(); let mut map = HashMap::new(); let mut best = None; let mut out = vec![];
        list.push(load()?); map.insert(1, load()?); best = Some(load()?);
        list[0].«name»name; map.get(&1)?.«name»name; best?.«name»name;
        out.sort_by_key(|u| u.«name»name.len());
        out
      }
    `));

  it('is taken apart by patterns', () =>
    reaches(`
      enum Event<T> { Joined(Pet, T), Left { who: T }, Idle }
      fn f(event: Event<User>, all: &[User], (_, second): (Pet, User)) {
        let who = match event { Event::Idle => return, Event::Joined(_, u) | Event::Left { who: u } if u.«name»name == "" => u };
        who.«name»name; second.«name»name;
        let Ok(User { «name»name, .. }) = load() else { return };
        if let [first, rest @ ..] = all && let Some(next) = rest.first() { first.«name»name; next.«name»name; }
        let who = Pet { name };
        who.name;
        loop { break load()?; }.«name»name;
      }
    `));

  it('is inferred for generic functions, literals and closures', () =>
    reaches(`
      struct Page<T> { items: Vec<T> }
      impl<T> Page<T> { fn of(item: T) -> Self { todo!() } fn each<F, R>(&self, f: F) -> R where F: Fn(&T) -> R { todo!() } }
      fn first<T>(items: &[T]) -> &T { todo!() }
      fn make<T>() -> T { todo!() }
      fn f(all: Vec<User>, get: Box<dyn Fn() -> User>) {
        first(&all).«name»name; make::<User>().«name»name; get().«name»name;
        Page::of(load()?).each(|u| u).«name»name;
        let page = Page { items: all };
        page.items[0].«name»name;
        let pick = |u: User| u;
        pick(make()).«name»name;
      }
    `));

  it('comes out of the wrappers of well-known crates', () =>
    reaches(
      `
      use axum::{extract::State, Json};
      use once_cell::sync::Lazy;
      static ROOT: Lazy<User> = Lazy::new(|| todo!());
      fn find() -> anyhow::Result<User> { todo!() }
      async fn f(State(all): State<Arc<tokio::sync::Mutex<Vec<User>>>>, body: Json<User>) {
        all.lock().await[0].«name»name; body.«name»name; ROOT.«name»name; find()?.«name»name;
      }
    `,
      'axum = "1"\nanyhow = "1"\ntokio = "1"\nonce_cell = "1"',
    ));

  it('comes out of derived parsers, channels and select!', () =>
    reaches(
      `
      use tokio::sync::{mpsc::UnboundedReceiver, oneshot};
      #[derive(Debug, clap::Parser)] struct Args { user: User }
      async fn f(mut rx: UnboundedReceiver<User>, once: oneshot::Receiver<User>, u: Pet) {
        let next = tokio::select! {
          biased;
          Some(u) = rx.recv(), if Args::parse().user.«name»name == u.name => { u.«name»name; u }
          done = once => done?,
          else => return,
        };
        next.«name»name; u.name;
        sqlx::query_as!(User, "select").fetch_one(()).await?.«name»name;
      }
    `,
      'tokio = "1"\nclap = "4"\nsqlx = "1"',
    ));

  it('is unknown when it comes out of any other crate that was given the type', async () => {
    const { graph } = await checkCrate(
      `${USER} fn f(pool: deep::Pool<User>, u: User) { pool.«?»name; deep::keep(u).«?»name; deep::connect().name; }`,
      'deep = "1"',
    );
    expect(unbound(graph)).toHaveLength(2);
  });
});

describe('members', () => {
  it('are variants and their fields too', async () => {
    await checkCrate(`
      enum Shape { «=Dot»Dot, «=Circle»Circle(f32), «=Rect»Rect { «=width»width: f32 } }
      type Figure = Shape;
      impl Shape {
        fn f(self, width: f32) {
          match self { Self::«Dot»Dot => Figure::«Rect»Rect { «width»width }, Shape::«Rect»Rect { «width»width: w } => Self::«Circle»Circle(w) };
        }
      }
    `);
  });

  it('are read or written', async () => {
    const { graph, id } = await checkCrate(`
      struct S { «=n»n: u8 }
      fn f(s: S) { s.«n»n; s.«n»n = 1; s.«n»n += 1; «?»take(&mut s.«n»n); }
    `);
    const { Read, Write } = EdgeFlag;
    expect(graph.incoming(id('n')).map(({ flags }) => flags)).toEqual([Read, Write, Read | Write, Read | Write]);
  });

  it('are found around a syntax error', async () => {
    const source = 'struct S { «=n»n: u8 }\nfn broken() { let = ; }\nfn f(s: S) { s.«n»n; }';
    await check(crate(source), { damaged: ['src/lib.rs'] });
  });
});

describe('macros', () => {
  it('have their arguments read as code', () =>
    reaches(
      `
      const «=LIMIT»LIMIT: usize = 1;
      fn f(u: User, all: Vec<User>) {
        println!("é {} {name} {«LIMIT»LIMIT}", u.«name»name, name = format!("{}", all.iter().any(|u| u.«name»name == "")));
        vec![load()?; «LIMIT»LIMIT][0].«name»name;
        assert!(matches!(load(), Ok(User { «name»name, .. }) if name == u.«name»name));
        serde_json::json!({ "name": u.«name»name, "next": [load()?.«name»name] });
        tracing::info!(name = %u.«name»name, ?all, "done");
        stringify!(u.name);
      }
    `,
      'serde_json = "1"\ntracing = "1"',
    ));

  it('declare the items that they are given', () =>
    reaches(
      `
      thread_local! { static CURRENT: RefCell<User> = todo!(); }
      lazy_static::lazy_static! { static ref ROOT: User = load().unwrap(); }
      fn f() { CURRENT.with(|u| u.borrow().«name»name.len()); ROOT.«name»name; }
    `,
      'lazy_static = "1"',
    ));

  it('are symbols, in scope by text, export or use', async () => {
    await check(`
      //- src/lib.rs
      #[macro_use] mod macros;
      mod quiet { macro_rules! «=scoped»scoped { () => {} } pub(crate) use «scoped»scoped; }
      pub fn «=helper»helper() {}
      mod user { fn f() { «shared»shared!(); crate::«public»public!(); crate::quiet::«scoped»scoped!(); «?»scoped!(); } }
      //- src/macros.rs
      macro_rules! «=shared»shared { ($($x:expr),*) => { let helper = 1; $( $crate::«helper»helper($x); )* } }
      #[macro_export] macro_rules! «=public»public { () => { «shared»shared!() } }
    `);
  });

  it('leave in doubt what only expansion would tell', async () => {
    await checkCrate(`
      struct S { «=n»n: u8 }
      macro_rules! get { ($s:expr, $f:ident) => { $s.$f + $s.«?»n } }
      fn f(s: S) { get!(s, «?»n); }
    `);
  });
});
