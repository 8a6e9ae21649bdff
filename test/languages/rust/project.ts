// A small Cargo workspace for the incremental property test. The first content of each file is healthy.
const app = (dependency) => `[package]\nname = "app"\nedition = "2021"\n[dependencies]\n${dependency}\n`;
const USER = 'pub struct User { pub name: String, pub id: u32 }';

export const project = {
  'rust/Cargo.toml': [
    '[workspace.dependencies]\nmodel = { path = "model" }\n',
    '[workspace.dependencies]\nmodel = { path = "app" }\n',
    '[workspace\n',
  ],
  'rust/model/Cargo.toml': [
    '[package]\nname = "model"\nedition = "2021"\n',
    '[package]\nname = "model"\n[lib]\npath = "src/user.rs"\n',
    '[package]\nname = "model"\n[lib]\nname = "records"\n',
  ],
  'rust/model/src/lib.rs': [
    'mod user; pub mod store; #[macro_use] mod macros; pub use user::*;\n',
    'mod user; pub mod store; mod macros; pub use user::Admin as User;\n',
    '#[path = "store.rs"] mod user; pub mod store; pub use user::*; pub use store::*;\n',
    `pub mod store; ${USER}\n`,
  ],
  'rust/model/src/user.rs': [
    `${USER}\npub struct Admin(pub User);\nimpl std::ops::Deref for Admin { type Target = User; }\n`,
    'pub struct User { pub title: String }\npub type Admin = User;\n',
    `${USER}\npub struct Admin;\nimpl std::ops::Deref for Admin { type Target = Admin; }\n`,
    'pub use crate::*;\npub type Admin = Admin;\n',
  ],
  'rust/model/src/store.rs': [
    'use crate::User;\npub trait Store { type Row; fn get(&self) -> Option<Self::Row>; fn all(&self) -> Vec<User> { log!() } }\n',
    'use super::*;\npub trait Store { type Row; fn find(&self) -> Self::Row; fn all(&self) -> Vec<Admin>; }\n',
    'pub trait Store: Extra {}\npub trait Extra: Store { fn all(&self) -> Vec<crate::User>; }\nimpl<T: Store> Extra for T {}\n',
  ],
  'rust/model/src/macros.rs': [
    '#[macro_export] macro_rules! log { () => { $crate::User::new() } }\n',
    'macro_rules! log { () => {} }\n',
    'impl crate::User { pub fn new() -> Self { todo!() } }\n',
  ],
  'rust/app/Cargo.toml': [app('model.workspace = true'), app('model = "1"'), app('data = { package = "model" }')],
  'rust/app/src/disk.rs': [
    'use model::{store::Store, Admin};\npub struct Disk;\nimpl Store for Disk { type Row = Admin; fn get(&self) -> Option<Admin> { None } }\n',
    'use model::store::*;\npub struct Disk;\nimpl Store for Disk { type Row = model::User; }\n',
    'pub struct Cloud;\npub use self::Cloud as Disk;\nimpl Disk { pub fn get(&self, key: u8) -> Option<model::User> { None } }\n',
  ],
  'rust/app/src/main.rs': [
    'mod disk;\nuse model::store::Store;\nfn main() { disk::Disk.get().map(|a| a.name); for u in disk::Disk.all() { println!("{}", u.id); } }\n',
    'mod disk;\nuse disk::*;\nuse model::store::*;\nfn main() { Disk.all()[0].name; model::log!(); model::User::new().id; }\n',
    'fn main() { let model::User { name, .. } = disk::Disk.get()?; }\n',
  ],
};
