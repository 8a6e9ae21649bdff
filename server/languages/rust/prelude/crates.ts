// Widely used wrappers of other crates, through which an application reaches its own types. Each module
// holds a crate's items at any depth, except where two of its modules use one name.
import { BUILTIN_DIR } from '../../../model/paths.ts';
import type { Prelude } from '../../../resolve/rules.ts';
import { fns, lazy, lock, map, onceCell, pointer, set } from './spell.ts';

const extractors = (names: string): string =>
  names
    .split(' ')
    .map((name) => pointer(name, 'fn new(value: T) -> Self; fn into_inner(self) -> T; fn get_ref(self) -> T;', '(T)'))
    .join('');

const locks = (guard: (type: string) => string): string => lock('Mutex', guard) + lock('RwLock', guard);
const future = (type: string): string => `impl Future<Output = ${type}>`;
const channel = (receiving: string): string => `
  fn channel<T>() -> (Sender<T>, Receiver<T>);
  struct Sender<T>;
  impl<T> Sender<T> { fn send(self, value: T); fn subscribe(self) -> Receiver<T>; }
  struct Receiver<T>;
  impl<T> Receiver<T> { ${receiving} }`;
const RESULT = 'type Result<T, E = Unknown> = std::result::Result<T, E>;';

/** The crates whose package is spelled with hyphens. */
export const HYPHENATED = new Set(['color_eyre', 'crossbeam_channel', 'actix_web', 'rustc_hash']);

export const CRATES: Prelude = {
  path: `${BUILTIN_DIR}/rust/crates.rs`,
  text: `
mod anyhow { ${RESULT} }
mod eyre { ${RESULT} }
mod miette { ${RESULT} }
mod color_eyre { ${RESULT} }
mod sqlx {
  ${RESULT}
  fn query_as<Database, T>(sql: str) -> QueryAs<T>;
  struct QueryAs<T>;
  impl<T> QueryAs<T> {
    fn bind(self, value: ()) -> Self;
    fn fetch_one(self, on: ()) -> ${future('Result<T>')};
    fn fetch_optional(self, on: ()) -> ${future('Result<Option<T>>')};
    fn fetch_all(self, on: ()) -> ${future('Result<Vec<T>>')};
  }
}
mod clap {
  trait Parser {
    ${fns('parse parse_from', '() -> Self')} ${fns('try_parse try_parse_from', '() -> Result<Self, ()>')}
    fn command() -> std::Command;
  }
}
mod structopt { trait StructOpt { ${fns('from_args from_iter', '() -> Self')} } }
mod serde { trait Deserialize { fn deserialize(from: ()) -> Result<Self, ()>; } trait Serialize { fn serialize(self, to: ()); } }
mod crossbeam_channel { type Receiver<T> = std::sync::mpsc::Receiver<T>; }
mod serde_json { ${RESULT} ${fns('from_str from_slice from_value from_reader', '<T>(input: ()) -> Result<T>')} }
mod axum { ${extractors('State Json Path Query Form Extension')} }
mod actix_web { ${RESULT} ${extractors('Data Json Path Query Form ReqData')} }
mod once_cell { ${lazy('Lazy')} ${onceCell('OnceCell')} }
mod parking_lot { ${locks((guard) => guard)} ${pointer('MutexGuard')} }
mod indexmap { ${map('IndexMap')} ${set('IndexSet')} }
mod hashbrown { ${map('HashMap')} ${set('HashSet')} }
mod rustc_hash { type FxHashMap<K, V> = HashMap<K, V>; type FxHashSet<T> = HashSet<T>; }
mod tokio {
  ${locks(future)} ${pointer('MutexGuard')}
  fn spawn<F: Future>(task: F) -> ${future('Result<F::Output, ()>')};
  fn spawn_blocking<T>(f: fn() -> T) -> ${future('Result<T, ()>')};
  fn timeout<F: Future>(limit: (), task: F) -> ${future('Result<F::Output, ()>')};
  mod mpsc {
    ${channel(`fn recv(self) -> ${future('Option<T>')}; fn try_recv(self) -> Result<T, ()>;`)}
    use self::{channel as unbounded_channel, Receiver as UnboundedReceiver, Sender as UnboundedSender};
  }
  mod broadcast { ${channel(`fn recv(self) -> ${future('Result<T, ()>')};`)} }
  mod watch { ${channel(fns('borrow borrow_and_update', '(self) -> Ref<T>'))} }
  mod oneshot { ${channel('')} impl<T> Future for Receiver<T> { type Output = Result<T, ()>; } }
}
mod futures { type BoxFuture<T> = ${future('T')}; }`,
};
