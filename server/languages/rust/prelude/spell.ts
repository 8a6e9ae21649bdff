// Shorthand for writing the models.

/** One method for each of the names, all with the same signature. */
export const fns = (names: string, signature: string): string =>
  names
    .split(' ')
    .map((name) => `fn ${name}${signature};`)
    .join('\n');

/** A type that dereferences to its one argument. */
export const pointer = (name: string, methods = '', fields = ''): string => `
struct ${name}<T>${fields};
impl<T> Deref for ${name}<T> { type Target = T; }
impl<T> ${name}<T> { ${methods} }`;

const iterable = (type: string, parameters: string, item: string): string => `
impl<${parameters}> IntoIterator for ${type} { type Item = ${item}; }`;

const CREATE = `${fns('new default', '() -> Self')} ${fns('with_capacity with_hasher', '(n: usize) -> Self')}
${fns('len capacity', '(self) -> usize')} fn is_empty(self) -> bool; fn clone(self) -> Self;`;

/** A collection of single items. */
export const collection = (name: string, methods = ''): string => `
struct ${name}<T>; ${iterable(`${name}<T>`, 'T', 'T')}
impl<T> ${name}<T> {
  ${CREATE}
  ${fns('from from_iter', '(items: impl IntoIterator<Item = T>) -> Self')}
  ${fns('iter iter_mut', '(self) -> Iter<T>')}
  ${fns('drain range union intersection difference symmetric_difference', '(self, a: ()) -> Iter<T>')}
  ${fns('push push_back push_front', '(self, item: T)')}
  ${fns('pop pop_back pop_front pop_first pop_last front back front_mut back_mut peek', '(self) -> Option<T>')}
  ${fns('retain retain_mut', '(self, f: fn(T))')}
  fn split_off(self, at: ()) -> Self;
  ${methods}
}`;

export const list = (name: string): string => `
${collection(
  name,
  `${fns('remove swap_remove', '(self, at: usize) -> T')} ${fns('as_slice as_mut_slice', '(self) -> [T]')}
fn into_boxed_slice(self) -> Box<[T]>; fn dedup_by_key(self, f: fn(T)); fn dedup_by(self, f: fn(T, T));`,
)}
impl<T> Deref for ${name}<T> { type Target = [T]; }`;

export const set = (name: string): string =>
  collection(
    name,
    `${fns('get get_mut take remove', '(self, key: ()) -> Option<T>')} ${fns('first last', '(self) -> Option<T>')}`,
  );

export const map = (name: string): string => `
struct ${name}<K, V>; ${iterable(`${name}<K, V>`, 'K, V', '(K, V)')}
impl<K, V> Index for ${name}<K, V> { type Output = V; }
impl<K, V> ${name}<K, V> {
  ${CREATE}
  ${fns('from from_iter', '(items: impl IntoIterator<Item = (K, V)>) -> Self')}
  ${fns('get get_mut remove swap_remove shift_remove', '(self, key: K) -> Option<V>')}
  ${fns('get_key_value remove_entry get_index', '(self, key: K) -> Option<(K, V)>')}
  ${fns('first_key_value last_key_value pop_first pop_last', '(self) -> Option<(K, V)>')}
  fn insert(self, key: K, value: V) -> Option<V>;
  fn contains_key(self, key: K) -> bool;
  fn entry(self, key: K) -> Entry<K, V>;
  fn retain(self, f: fn(K, V));
  ${fns('iter iter_mut drain range range_mut', '(self) -> Iter<(K, V)>')}
  ${fns('keys into_keys', '(self) -> Iter<K>')}
  ${fns('values values_mut into_values', '(self) -> Iter<V>')}
}`;

/** `guard` spells what taking the lock returns. */
export const lock = (name: string, guard: (type: string) => string): string => `
struct ${name}<T>;
impl<T> ${name}<T> {
  fn new(value: T) -> Self;
  ${fns('lock read write', `(self) -> ${guard('MutexGuard<T>')}`)}
  ${fns('try_lock try_read try_write', '(self) -> Result<MutexGuard<T>, ()>')}
}`;

export const onceCell = (name: string): string => `
struct ${name}<T>;
impl<T> ${name}<T> {
  ${fns('get get_mut take into_inner', '(self) -> Option<T>')}
  fn get_or_init(self, f: fn() -> T) -> T;
  fn get_or_try_init(self, f: fn()) -> Result<T, ()>;
}`;

export const lazy = (name: string): string => pointer(name, 'fn new(f: fn() -> T) -> Self; fn force(this: Self) -> T;');
