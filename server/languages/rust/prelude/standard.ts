// The parts of the standard library that pass the repository's values on. References are left out of
// the signatures, as they are out of all types, and `Iter` stands for every iterator.
import { BUILTIN_DIR } from '../../../model/paths.ts';
import type { Prelude } from '../../../resolve/rules.ts';
import { collection, fns, lazy, list, lock, map, onceCell, pointer, set } from './spell.ts';

const UNWRAP = `
  ${fns('unwrap unwrap_or_default unwrap_unchecked', '(self) -> T')}
  fn expect(self, message: str) -> T;
  fn unwrap_or(self, other: T) -> T;
  ${fns('as_ref as_mut cloned copied clone', '(self) -> Self')}
  ${fns('iter iter_mut', '(self) -> Iter<T>')}
  fn inspect(self, f: fn(T)) -> Self;
  fn map_or<U>(self, other: U, f: fn(T) -> U) -> U;
  ${fns('context with_context wrap_err wrap_err_with', '(self, message: ()) -> Result<T, Unknown>')}`;

const VALUES = `
enum Option<T> { None, Some(T) }
use Option::{None, Some};
impl<T> IntoIterator for Option<T> { type Item = T; }
impl<T> Option<T> {
  ${UNWRAP}
  ${fns('is_some is_none', '(self) -> bool')}
  ${fns('is_some_and is_none_or', '(self, f: fn(T)) -> bool')}
  fn take(self) -> Self;
  ${fns('as_deref as_deref_mut', '(self) -> Option<T::Target>')}
  ${fns('or xor', '(self, other: Self) -> Self')}
  fn or_else(self, f: fn() -> Self) -> Self;
  ${fns('filter take_if', '(self, f: fn(T)) -> Self')}
  fn replace(self, value: T) -> Self;
  ${fns('insert get_or_insert', '(self, value: T) -> T')}
  ${fns('unwrap_or_else get_or_insert_with', '(self, f: fn() -> T) -> T')}
  fn map<U>(self, f: fn(T) -> U) -> Option<U>;
  fn map_or_else<U>(self, other: fn() -> U, f: fn(T) -> U) -> U;
  fn and<U>(self, other: Option<U>) -> Option<U>;
  fn and_then<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
  fn ok_or<E>(self, error: E) -> Result<T, E>;
  fn ok_or_else<E>(self, f: fn() -> E) -> Result<T, E>;
  fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
  fn flatten(self) -> T;
  fn transpose(self) -> Result<Option<T::Item>, Unknown>;
}

enum Result<T, E> { Ok(T), Err(E) }
use Result::{Ok, Err};
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }
impl<T, E> Result<T, E> {
  ${UNWRAP}
  ${fns('is_ok is_err', '(self) -> bool')}
  fn is_ok_and(self, f: fn(T)) -> bool;
  fn is_err_and(self, f: fn(E)) -> bool;
  fn ok(self) -> Option<T>;
  fn err(self) -> Option<E>;
  ${fns('unwrap_err expect_err', '(self) -> E')}
  fn unwrap_or_else(self, f: fn(E) -> T) -> T;
  fn inspect_err(self, f: fn(E)) -> Self;
  fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
  fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
  fn map_or_else<U>(self, other: fn(E) -> U, f: fn(T) -> U) -> U;
  fn and<U>(self, other: Result<U, E>) -> Result<U, E>;
  fn and_then<U>(self, f: fn(T) -> Result<U, E>) -> Result<U, E>;
  fn or<F>(self, other: Result<T, F>) -> Result<T, F>;
  fn or_else<F>(self, f: fn(E) -> Result<T, F>) -> Result<T, F>;
  fn transpose(self) -> Option<Result<T::Item, E>>;
}
mod io { type Result<T> = super::Result<T, std::io::Error>; }
mod fmt { type Result = super::Result<(), std::fmt::Error>; }
mod thread {
  type Result<T> = super::Result<T, ()>;
  fn spawn<T>(f: fn() -> T) -> JoinHandle<T>;
}
struct JoinHandle<T>;
impl<T> JoinHandle<T> { fn join(self) -> Result<T, ()>; }

enum Poll<T> { Ready(T), Pending }
impl<T> Polled for Poll<T> { type Ready = T; }
impl<T> Poll<T> { fn map<U>(self, f: fn(T) -> U) -> Poll<U>; }
impl<T, E> Poll<Result<T, E>> {
  fn map_ok<U>(self, f: fn(T) -> U) -> Poll<Result<U, E>>;
  fn map_err<F>(self, f: fn(E) -> F) -> Poll<Result<T, F>>;
}
impl<T, E> Poll<Option<Result<T, E>>> {
  fn map_ok<U>(self, f: fn(T) -> U) -> Poll<Option<Result<U, E>>>;
  fn map_err<F>(self, f: fn(E) -> F) -> Poll<Option<Result<T, F>>>;
}
enum ControlFlow<B, C> { Break(B), Continue(C) }
impl bool {
  fn then<T>(self, f: fn() -> T) -> Option<T>;
  fn then_some<T>(self, value: T) -> Option<T>;
}

type Unknown = _;
mod mem {
  fn replace<T>(place: T, value: T) -> T;
  fn take<T>(place: T) -> T;
}
mod cmp { ${fns('min max', '<T>(a: T, b: T) -> T')} }
mod ptr { fn read<T>(from: T) -> T; }
mod iter {
  ${fns('once repeat', '<T>(item: T) -> Iter<T>')}
  fn repeat_with<T>(f: fn() -> T) -> Iter<T>;
  fn from_fn<T>(f: fn() -> Option<T>) -> Iter<T>;
  fn successors<T>(first: Option<T>, f: fn(T) -> Option<T>) -> Iter<T>;
}

trait Universal {
  ${fns('clone to_owned borrow borrow_mut by_ref', '(self) -> Self')}
  ${fns('min max', '(self, other: Self) -> Self')}
  fn default() -> Self;
  fn from(value: ()) -> Self;
  fn try_from(value: ()) -> Result<Self, Unknown>;
  fn into<T>(self) -> T;
  fn try_into<T>(self) -> Result<T, Unknown>;
  fn into_iter(self) -> Iter<Self::Item>;
  fn to_string(self) -> String;
  ${fns('eq ne lt le gt ge', '(self, other: Self) -> bool')}
  ${fns('cmp partial_cmp hash fmt clone_from', '(self, other: ()) -> std::cmp::Ordering')}
  ${fns('downcast_ref downcast_mut', '<T>(self) -> Option<T>')}
  fn downcast<T>(self) -> Result<Box<T>, Self>;
}
trait Default { fn default() -> Self; }
trait Clone { fn clone(self) -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait AsRef<T> { fn as_ref(self) -> T; }
trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; }
trait Deref { type Target; fn deref(self) -> Self::Target; }
trait DerefMut: Deref { fn deref_mut(self) -> Self::Target; }
trait Future { type Output; fn poll(self, cx: ()) -> Poll<Self::Output>; }
trait Write { ${fns('write write_all write_fmt write_str write_char flush', '(self) -> io::Result<usize>')} }
trait Read { ${fns('read read_exact read_to_end read_to_string', '(self) -> io::Result<usize>')} }`;

const SHARED = `${fns('new from', '(value: T) -> Self')} fn clone(self) -> Self; ${fns('as_ref as_mut', '(self) -> T')}
  fn pin(value: T) -> Pin<Self>; ${fns('leak into_raw make_mut unwrap_or_clone', '(this: Self) -> T')}
  fn from_raw(raw: T) -> Self; fn downgrade(this: Self) -> Weak<T>; fn try_unwrap(this: Self) -> Result<T, Self>;
  ${fns('get_mut into_inner', '(this: Self) -> Option<T>')}`;

const POINTERS = `
${['Box', 'Rc', 'Arc'].map((name) => pointer(name, SHARED)).join('')}
${['Ref', 'RefMut', 'MutexGuard', 'RwLockReadGuard', 'RwLockWriteGuard'].map((name) => pointer(name)).join('')}
${pointer('ManuallyDrop', 'fn new(value: T) -> Self;')}
${pointer('Pin', `${fns('new new_unchecked', '(pointer: T) -> Self')} ${fns('as_ref as_mut', '(self) -> Self')} ${fns('get_mut get_ref get_unchecked_mut', '(self) -> T')}`)}
${lazy('LazyLock')} ${lazy('LazyCell')} ${onceCell('OnceLock')} ${onceCell('OnceCell')}
${['Mutex', 'RwLock'].map((name) => `${lock(name, (guard) => `Result<${guard}, ()>`)} impl<T> ${name}<T> { ${fns('get_mut into_inner', '(self) -> Result<T, ()>')} }`).join('')}
enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Deref for Cow<T> { type Target = T; }
impl<T> Cow<T> { ${fns('into_owned to_mut as_ref', '(self) -> T')} }
struct Weak<T>;
impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; }
struct RefCell<T>;
impl<T> RefCell<T> {
  fn new(value: T) -> Self;
  ${fns('borrow borrow_mut', '(self) -> Ref<T>')}
  ${fns('try_borrow try_borrow_mut', '(self) -> Result<Ref<T>, ()>')}
  ${fns('get_mut into_inner take replace', '(self) -> T')}
}
${['Cell', 'UnsafeCell', 'NonNull'].map((name) => `struct ${name}<T>; impl<T> ${name}<T> { ${fns('get get_mut into_inner take replace as_ref as_mut as_ptr', '(self) -> T')} }`).join('\n')}
impl<T> Cell<T> { fn new(value: T) -> Self; }
struct LocalKey<T>;
impl<T> LocalKey<T> { fn with<R>(self, f: fn(T) -> R) -> R; }
impl<T> LocalKey<RefCell<T>> { ${fns('with_borrow with_borrow_mut', '<R>(self, f: fn(T) -> R) -> R')} }
struct Sender<T>;
impl<T> Sender<T> { fn send(self, value: T) -> Result<(), Unknown>; }
struct Receiver<T>;
impl<T> IntoIterator for Receiver<T> { type Item = T; }
impl<T> Receiver<T> {
  ${fns('recv try_recv recv_timeout', '(self) -> Result<T, ()>')}
  ${fns('iter try_iter', '(self) -> Iter<T>')}
}
fn channel<T>() -> (Sender<T>, Receiver<T>);`;

const COLLECTIONS = `
${list('Vec')} ${set('VecDeque')} ${set('HashSet')} ${set('BTreeSet')}
${collection('BinaryHeap')} ${collection('LinkedList')} ${map('HashMap')} ${map('BTreeMap')}
impl<T> Index for VecDeque<T> { type Output = T; }
enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
impl<K, V> Entry<K, V> {
  fn or_default(self) -> V;
  fn or_insert(self, value: V) -> V;
  fn or_insert_with(self, f: fn() -> V) -> V;
  fn and_modify(self, f: fn(V)) -> Self;
}
struct OccupiedEntry<K, V>;
impl<K, V> OccupiedEntry<K, V> { ${fns('get get_mut into_mut remove insert', '(self) -> V')} fn key(self) -> K; }
struct VacantEntry<K, V>;
impl<K, V> VacantEntry<K, V> { fn insert(self, value: V) -> V; fn key(self) -> K; }

impl<T> IntoIterator for [T] { type Item = T; }
impl<T> [T] {
  fn len(self) -> usize;
  ${fns('is_empty contains starts_with ends_with', '(self) -> bool')}
  ${fns('iter iter_mut', '(self) -> Iter<T>')}
  ${fns('first first_mut last last_mut get get_mut', '(self) -> Option<T>')}
  ${fns('get_unchecked get_unchecked_mut as_ptr as_mut_ptr', '(self) -> T')}
  ${fns('split_first split_last split_first_mut split_last_mut', '(self) -> Option<(T, [T])>')}
  ${fns('split_at split_at_mut', '(self, at: usize) -> ([T], [T])')}
  ${fns('chunks chunks_mut chunks_exact windows', '(self, size: usize) -> Iter<[T]>')}
  ${fns('sort_by sort_unstable_by', '(self, f: fn(T, T))')}
  ${fns('sort_by_key sort_unstable_by_key sort_by_cached_key binary_search_by partition_point', '(self, f: fn(T))')}
  fn binary_search_by_key(self, key: (), f: fn(T));
  ${fns('as_ref as_slice', '(self) -> Self')}
  ${fns('to_vec into_vec', '(self) -> Vec<T>')}
  fn map<U>(self, f: fn(T) -> U) -> [U];
}

struct String;
impl Deref for String { type Target = str; }
impl String { ${fns('new from with_capacity', '() -> Self')} fn as_str(self) -> str; }
impl str {
  ${fns('trim trim_start trim_end trim_matches trim_start_matches trim_end_matches', '(self) -> str')}
  ${fns('lines split splitn rsplit rsplitn split_whitespace split_terminator', '(self) -> Iter<str>')}
  ${fns('strip_prefix strip_suffix', '(self) -> Option<str>')}
  fn split_once(self) -> Option<(str, str)>;
  ${fns('find rfind', '(self) -> Option<usize>')}
  ${fns('is_empty contains starts_with ends_with', '(self) -> bool')}
  ${fns('to_owned to_lowercase to_uppercase replace', '(self) -> String')}
  fn chars(self) -> Iter<char>;
  fn char_indices(self) -> Iter<(usize, char)>;
  fn bytes(self) -> Iter<u8>;
  fn as_bytes(self) -> [u8];
  fn parse<T>(self) -> Result<T, T::Err>;
}`;

const ITERATORS = `
struct Iter<T>;
impl<T> Iterator for Iter<T> { type Item = T; }
type IterMut<T> = Iter<T>;
type IntoIter<T> = Iter<T>;
type Drain<T> = Iter<T>;
${['Peekable', 'Rev', 'Fuse', 'Skip', 'Take', 'Cloned'].map((name) => `type ${name}<I: Iterator> = Iter<I::Item>;`).join('\n')}
type Enumerate<I: Iterator> = Iter<(usize, I::Item)>;
mod hash_map {
  type Iter<K, V> = super::Iter<(K, V)>;
  type IntoIter<K, V> = super::Iter<(K, V)>;
}
mod btree_map { use super::hash_map::{Iter, IntoIter}; }
struct Range<T> { start: T, end: T }
impl<T> Iterator for Range<T> { type Item = T; }
trait IntoIterator { type Item; type IntoIter; fn into_iter(self) -> Iter<Self::Item>; }
trait DoubleEndedIterator: Iterator {}
trait ExactSizeIterator: Iterator {}
trait Iterator {
  type Item;
  ${fns('next next_back last nth min max peek peek_mut', '(self) -> Option<Self::Item>')}
  ${fns('rev cloned copied peekable fuse cycle skip take step_by chain', '(self) -> Iter<Self::Item>')}
  ${fns('filter skip_while take_while inspect', '(self, f: fn(Self::Item)) -> Iter<Self::Item>')}
  ${fns('find rfind min_by_key max_by_key next_if', '(self, f: fn(Self::Item)) -> Option<Self::Item>')}
  ${fns('min_by max_by reduce', '(self, f: fn(Self::Item, Self::Item)) -> Option<Self::Item>')}
  ${fns('any all for_each', '(self, f: fn(Self::Item)) -> bool')}
  ${fns('position rposition', '(self, f: fn(Self::Item)) -> Option<usize>')}
  ${fns('count len', '(self) -> usize')}
  fn map<U>(self, f: fn(Self::Item) -> U) -> Iter<U>;
  ${fns('filter_map map_while flat_map', '<U: IntoIterator>(self, f: fn(Self::Item) -> U) -> Iter<U::Item>')}
  fn find_map<U>(self, f: fn(Self::Item) -> Option<U>) -> Option<U>;
  fn flatten(self) -> Iter<Self::Item::Item>;
  fn enumerate(self) -> Iter<(usize, Self::Item)>;
  fn zip<U: IntoIterator>(self, other: U) -> Iter<(Self::Item, U::Item)>;
  fn fold<B>(self, initial: B, f: fn(B, Self::Item) -> B) -> B;
  fn try_fold<B, R>(self, initial: B, f: fn(B, Self::Item) -> R) -> R;
  fn try_for_each<R>(self, f: fn(Self::Item) -> R) -> R;
  fn scan<S, U>(self, state: S, f: fn(S, Self::Item) -> Option<U>) -> Iter<U>;
  fn partition(self, f: fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
  ${fns('collect sum product', '<B>(self) -> B')}
}`;

export const STANDARD: Prelude = {
  path: `${BUILTIN_DIR}/rust/std.rs`,
  text: [VALUES, POINTERS, COLLECTIONS, ITERATORS].join('\n'),
};
