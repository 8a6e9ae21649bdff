// Widely used wrappers of other crates, through which an application reaches its own types. Each module
// holds a crate's items at any depth.
import { BUILTIN_DIR } from '../../../../model/paths.ts';
import type { Prelude } from '../../../rules.ts';
import { fns, lazy, lock, map, onceCell, pointer, set } from './spell.ts';

const extractors = (names: string): string =>
  names
    .split(' ')
    .map((name) => pointer(name, 'fn new(value: T) -> Self; fn into_inner(self) -> T; fn get_ref(self) -> T;', '(T)'))
    .join('');

const locks = (guard: (type: string) => string): string => lock('Mutex', guard) + lock('RwLock', guard);
const future = (type: string): string => `impl Future<Output = ${type}>`;
const RESULT = 'type Result<T, E = Unknown> = std::result::Result<T, E>;';

/** The crates whose package is spelled with hyphens. */
export const HYPHENATED = new Set(['color_eyre', 'actix_web', 'rustc_hash']);

export const CRATES: Prelude = {
  path: `${BUILTIN_DIR}/rust/crates.rs`,
  text: `
mod anyhow { ${RESULT} }
mod eyre { ${RESULT} }
mod miette { ${RESULT} }
mod color_eyre { ${RESULT} }
mod sqlx { ${RESULT} }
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
  struct UnboundedReceiver<T>;
  impl<T> UnboundedReceiver<T> { fn recv(self) -> ${future('Option<T>')}; }
}
mod futures { type BoxFuture<T> = ${future('T')}; }`,
};
