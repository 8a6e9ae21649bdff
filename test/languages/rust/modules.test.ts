import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';
import { checkCrate, manifest, targets, unbound } from './support.ts';

describe('the module tree', () => {
  it('follows mod declarations to files, directories and #[path]', async () => {
    const { graph } = await check(`
      //- Cargo.toml
      [package]
      name = "my-app"
      edition = "2021"
      //- src/lib.rs
      pub mod net;
      mod disk;
      mod inline { pub mod deep; }
      #[path = "generated/api.v1.rs"] mod api;
      pub fn «=root»root() { net::tcp::«dial»dial(); inline::deep::«deep»deep(); api::«call»call(); }
      //- src/net.rs
      pub mod tcp;
      fn «=helper»helper() {}
      //- src/net/tcp.rs
      pub fn «=dial»dial() { super::«helper»helper(); super::super::«root»root(); crate::disk::«open»open(); self::«dial»dial(); }
      //- src/disk/mod.rs
      mod file;
      pub use file::«open»open;
      //- src/disk/file.rs
      pub fn «=open»open() {}
      pub fn dial() {}
      //- src/inline/deep.rs
      pub fn «=deep»deep() { crate::«root»root() }
      //- src/generated/api.v1.rs
      pub fn «=call»call() { super::«root»root() }
      //- src/bin/tool.rs
      fn root() {}
      fn main() { crate::root(); my_app::«root»root(); }
      //- tests/it.rs
      mod common;
      #[test] fn works() { common::«setup»setup(); }
      //- tests/common/mod.rs
      pub fn «=setup»setup() { ::my_app::«root»root() }
    `);
    expect(unbound(graph)).toEqual([]);
    const moduleId = (path) => graph.idOf(graph.file(path).module);
    expect(targets(graph, moduleId('src/net.rs'), 'imports')).toEqual([moduleId('src/net/tcp.rs')]);
  });

  it('joins the crates of a workspace by path, inherited and renamed dependencies', async () => {
    const { graph, id } = await check(`
      //- Cargo.toml
      [workspace]
      members = ["crates/*"]
      [workspace.dependencies]
      the-model = { path = "crates/model" }
      //- crates/model/Cargo.toml
      [package]
      name = "the-model"
      [lib]
      name = "model"
      path = "root.rs"
      //- crates/model/root.rs
      pub struct «=User»User;
      //- crates/util/Cargo.toml
      [package]
      name = "util"
      //- crates/util/src/lib.rs
      pub struct User;
      pub fn «=tidy»tidy() {}
      //- crates/web/Cargo.toml
      [package]
      name = "web"
      edition = "2021"
      [dependencies]
      the-model.workspace = true
      tools = { package = "util", path = "../util" }
      serde-json = "1"
      //- crates/web/src/main.rs
      fn «=main»main() { let _ = model::«User»User; tools::«tidy»tidy(); «?»util::«?»tidy(); serde_json::to_string(&1); }
    `);
    expect(targets(graph, id('main'), 'calls').join()).toContain('serde-json');
  });

  it('starts the paths of edition 2015 at the root', async () => {
    await check(`
      //- Cargo.toml
      [package]
      name = "old"
      //- src/lib.rs
      mod a { pub fn «=f»f() {} }
      mod b { use a::«f»f; fn g() { «f»f(); ::a::«f»f(); } }
    `);
  });

  it('works without a manifest, and reports one that does not parse', async () => {
    const { graph } = await check(`
      //- Cargo.toml
      [package
      //- src/main.rs
      mod a;
      mod «?»gone;
      fn «=top»top() {}
      //- src/a.rs
      use crate::«top»top;
    `);
    expect(dump(graph)).toContain('Cargo.toml: it is not valid TOML at line 1');
  });

  it('ends when files declare each other', async () => {
    const graph = await graphOf({
      'Cargo.toml': manifest('app'),
      'a.rs': '#[path = "b.rs"] mod b; fn f() { crate::missing() }',
      'b.rs': '#[path = "a.rs"] mod a;',
    });
    expect(unbound(graph)).toEqual(['a.rs:1:41 missing']);
  });
});

describe('use', () => {
  it('takes lists, self, renames and re-exports', async () => {
    await checkCrate(`
      mod model { pub mod user { pub struct «=User»User; pub fn «=load»load() {} } }
      mod api { pub use crate::model::{user::{self as people, «User»User as «User»Person}}; }
      use api::{people::{self}, «User»Person};
      fn f(_: «User»Person) { people::«load»load(); }
      fn g() { use model::user::«load»load; «load»load(); }
      fn h() { «?»load(); }
    `);
  });

  it('lets a name shadow a glob, and keeps private items out of globs', async () => {
    await checkCrate(`
      mod a { pub use crate::b::*; pub fn «=shadowed»run() {} fn «=private»hidden() {} }
      mod b { pub use crate::a::*; pub fn «=far»far() {} pub fn «=public»hidden() {} pub enum Mode { «=Fast»Fast } }
      mod c {
        use crate::a::*;
        use Mode::*;
        fn «=own»run() { «own»run(); «far»far(); «public»hidden(); let _ = «Fast»Fast; «?»nowhere(); }
        mod tests { use super::*; fn t() { «own»run(); «far»far(); } }
      }
    `);
  });

  it('finds a name among many globs', async () => {
    const others = Array.from({ length: 20 }, (_, i) => `mod m${i} { fn near() {} } pub use m${i}::*;`).join('\n');
    await checkCrate(`
      ${others}
      mod a { pub fn «=near»near() {} mod b { pub fn «=far»far() {} } pub use b::*; }
      pub use a::*;
      mod user { use crate::*; fn f() { «near»near(); «far»far(); «?»nowhere(); } }
    `);
  });

  it('keeps types, values and macros of one name apart', async () => {
    await check(`
      //- src/lib.rs
      mod parse;
      pub use parse::«function»parse;
      macro_rules! «=macro»parse { () => {} }
      fn f() { «function»parse(); «macro»parse!(); parse::«other»other(); let parse = 1; parse; }
      fn «=raw»r#match() { «raw»r#match() }
      //- src/parse.rs
      pub fn «=function»parse() {}
      pub fn «=other»other() {}
    `);
  });

  it('makes one symbol of the variants for different builds', async () => {
    await checkCrate(`
      #[cfg(unix)] fn «=open»open() {}
      #[cfg(windows)] fn «=open»open() {}
      «?»cfg_if::«?»cfg_if! { if #[cfg(unix)] { fn «=close»close() {} } else { fn «=close»close() {} } }
      fn f() { «open»open(); «close»close(); }
    `);
  });
});
