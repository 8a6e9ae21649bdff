import { describe, expect, it } from 'vitest';
import { DeclFlag } from '../../../server/model/kinds.ts';
import { rust } from '../../../server/languages/rust/index.ts';
import { flowsIn } from '../../flows/support.ts';
import { at, diffOf } from '../../gates/support.ts';
import { project } from '../../queries/support.ts';
import { load, parseFixture } from '../../support/fixture.ts';
import { crate } from './support.ts';

const USERS = `
  //- src/lib.rs
  mod user; mod api; mod mail;
  pub use user::User as Account;
  //- src/user.rs
  pub struct «=User»User { pub «=email»email: String, pub age: u8 }
  pub fn load(id: u8) -> User { todo!() }
  impl User { pub fn greet(&self) {} }
  pub trait Store { fn save(&self); }
  //- src/api.rs
  use crate::Account as Model;
  pub fn show(model: «renamed»Model) { model.greet() }
  struct User { email: String }
  fn namesake(user: User) { user.email; }
  impl crate::user::Store for User { fn save(&self) {} }
  //- src/mail.rs
  pub fn send() { println!("{}", crate::user::load(1).«read»email); }
`;

describe('questions about Rust', () => {
  it('find a consumer under another name, and no namesake', async () => {
    const { usages, at: marked } = await project(USERS);
    const found = usages('User').consumers.filter(({ file }) => file === 'src/api.rs');
    expect(marked(found, 'renamed')).toMatchObject({ name: 'Model' });
    expect(found.map(({ line }) => line)).toEqual([1, 1, 2]);
  });

  it('find the readers of a field that never name its type', async () => {
    const { usages, impact, labels } = await project(USERS);
    expect(labels(usages('email').consumers)).toEqual(['read']);
    expect(impact('email')).toMatchObject({ complete: true, summary: { symbols: 1, files: 1 } });
  });

  it.each([
    ['a renamed field', { 'src/user.rs': ['email', 'address'] }, ['src/mail.rs:1:53']],
    ['a removed method', { 'src/user.rs': ['pub fn greet(&self) {}', ''] }, ['src/api.rs:2:35']],
    ['a new parameter', { 'src/user.rs': ['id: u8', 'id: u8, fresh: bool'] }, ['src/mail.rs:1:45']],
    ['a renamed trait method', { 'src/user.rs': ['save', 'keep'] }, ['src/api.rs:5:39']],
    ['a new body', { 'src/user.rs': ['todo!()', 'panic!()'] }, []],
  ])('find what %s breaks', async (_, edits, broken) => {
    expect((await diffOf(parseFixture(USERS).files, edits)).broken.map(at)).toEqual(broken);
  });

  it('have models that parse', async () => {
    const { graph } = await load(USERS);
    expect(rust.files.preludes.map(({ path }) => graph.entries.get(path).source.facts.damage)).toEqual([[], []]);
  });

  it('know tests, their assertions and their helpers', async () => {
    const { graph, id } = await load(
      crate(`
        #[cfg(not(test))] fn «=real»real() {}
        #[cfg(test)] mod tests {
          fn «=helper»helper() {}
          #[test] fn «=plain»plain() { assert!(true); assert_eq!(1, 1); }
          #[tokio::test(flavor = "multi_thread")] async fn «=waits»waits() {}
        }
      `),
    );
    const decl = (label) => graph.symbol(id(label)).decl;
    expect(decl('plain')).toMatchObject({ kind: 'test', assertions: 2 });
    expect(decl('waits').kind).toBe('test');
    expect(['helper', 'real'].map((label) => !!(decl(label).flags & DeclFlag.TestCode))).toEqual([true, false]);
  });

  it('know the routes of axum and actix', async () => {
    const flows = await flowsIn(
      crate(
        `
        use axum::{routing::get, Router};
        use actix_web::{post, web, App};
        mod users { pub async fn list() { super::work() } pub async fn create() { super::work() } }
        fn work() {}
        async fn health() { work() }
        #[post("/login")] async fn login() { work() }
        #[tokio::main] async fn main() {
          work();
          Router::new().route("/users", get(users::list).post(users::create)).route("/", get(|| async { work() }));
          App::new().service(web::scope("/api").route("/health", web::get().to(health)));
        }
      `,
        'axum = "1"\nactix-web = "1"',
      ),
    );
    const routes = flows.flatMap(({ name, triggers = [] }) => triggers.map((trigger) => `${trigger} → ${name}`));
    expect(routes.toSorted()).toEqual([
      '@tokio::main → main',
      'GET / → GET /',
      'GET /api/health → health',
      'GET /users → list',
      'POST /login → login',
      'POST /users → create',
    ]);
  });
});
