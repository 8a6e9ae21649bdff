// A model of the parts of .NET that carry the repository's own types or decide an overload.
// Its types are in no namespace: each is what its name means when nothing nearer has that name.
import { BUILTIN_DIR } from '../../model/paths.ts';
import type { Prelude } from '../../resolve/rules.ts';

const parameters = (count: number) => Array.from({ length: count }, (_, index) => `T${index}`);
const delegates = [0, 1, 2, 3, 4, 5, 6].map((count) => {
  const types = parameters(count);
  const list = types.map((type) => `${type} a${type}`).join();
  return `delegate void Action${count ? `<${types}>` : ''}(${list}); delegate R Func<${[...types, 'R']}>(${list});`;
});

/** `members` is a list of names, each of which gets the declaration that `spell` makes. */
const each = (members: string, spell: (name: string) => string) => members.split(' ').map(spell).join(' ');

const SOURCE = 'this IEnumerable<T> source';
const linq = (suffix: string, wrap: (type: string) => string) =>
  [
    each(
      'First FirstOrDefault Last LastOrDefault Single SingleOrDefault',
      (name) =>
        `public static ${wrap('T')} ${name}${suffix}<T>(${SOURCE}, Func<T, bool> test = null, object token = null);`,
    ),
    each(
      'Any All',
      (name) =>
        `public static ${wrap('bool')} ${name}${suffix}<T>(${SOURCE}, Func<T, bool> test = null, object token = null);`,
    ),
    `public static ${wrap('int')} Count${suffix}<T>(${SOURCE}, Func<T, bool> test = null, object token = null);`,
    each(
      'Sum Min Max Average',
      (name) => `public static ${wrap('R')} ${name}${suffix}<T, R>(${SOURCE}, Func<T, R> pick);`,
    ),
    each(
      'List Array HashSet',
      (name) => `public static ${wrap(`${name}<T>`)} To${name}${suffix}<T>(${SOURCE}, object token = null);`,
    ),
    `public static ${wrap('Dictionary<K, T>')} ToDictionary${suffix}<T, K>(${SOURCE}, Func<T, K> key);`,
    `public static ${wrap('Dictionary<K, V>')} ToDictionary${suffix}<T, K, V>(${SOURCE}, Func<T, K> key, Func<T, V> value, object comparer = null);`,
  ].join('\n');

const text = `
${delegates.join('\n')}
delegate bool Predicate<T>(T item); delegate int Comparison<T>(T a, T b); delegate R Converter<T, R>(T item);
delegate void EventHandler(object sender, object args); delegate void EventHandler<T>(object sender, T args);
class Expression<T> { public T Compile(); }
class Object { public virtual string ToString(); public virtual bool Equals(object other); public virtual int GetHashCode(); public Type GetType();
  public static bool Equals(object a, object b); public static bool ReferenceEquals(object a, object b); public object MemberwiseClone(); }
class Type { public string Name, FullName; }
class String : IEnumerable<char> { public int Length; public string Empty; public char this[int index] { get; } public string[] Split(params object[] on);
  ${each('Substring Trim TrimStart TrimEnd Replace ToLower ToUpper ToLowerInvariant ToUpperInvariant Format Join Concat PadLeft PadRight ToString', (name) => `public string ${name}(params object[] args);`)}
  ${each('IsNullOrEmpty IsNullOrWhiteSpace StartsWith EndsWith Contains', (name) => `public bool ${name}(params object[] args);`)}
  ${each('IndexOf LastIndexOf Compare', (name) => `public int ${name}(params object[] args);`)} }
interface IEnumerable<T> { IEnumerator<T> GetEnumerator(); }
interface IEnumerator<T> { T Current { get; } bool MoveNext(); }
${each('IAsyncEnumerable IQueryable IOrderedEnumerable', (name) => `interface ${name}<T> : IEnumerable<T> {}`)}
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Contains(T item); bool Remove(T item); }
interface IList<T> : ICollection<T> { T this[int index] { get; set; } void Insert(int index, T item); }
interface ISet<T> : ICollection<T> {}
class Array<T> : IList<T>, IReadOnlyList<T> { public int Length; public T this[params object[] index] { get; } }
class List<T> : IList<T>, IReadOnlyList<T> { public T Find(Predicate<T> test); public List<T> FindAll(Predicate<T> test); public void ForEach(Action<T> visit);
  public bool Exists(Predicate<T> test); public int FindIndex(Predicate<T> test); public int RemoveAll(Predicate<T> test); public void Sort(Comparison<T> order = null);
  public List<T> GetRange(int index, int count); public ReadOnlyCollection<T> AsReadOnly(); public List<R> ConvertAll<R>(Converter<T, R> map); }
${each('Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList', (name) => `class ${name}<T> : IList<T>, IReadOnlyList<T> {}`)}
${each('HashSet SortedSet ConcurrentBag', (name) => `class ${name}<T> : ISet<T>, IReadOnlyCollection<T> {}`)}
${each('Span ReadOnlySpan', (name) => `struct ${name}<T> { public int Length; public T this[int index] { get; } public ${name}<T> Slice(int start, int length = 0); public T[] ToArray(); public IEnumerator<T> GetEnumerator(); }`)}
${each('Queue ConcurrentQueue Stack ConcurrentStack', (name) => `class ${name}<T> : IReadOnlyCollection<T> { ${each('Peek Pop Dequeue', (get) => `public T ${get}(); public bool Try${get}(out T item);`)} }`)}
class LinkedList<T> : ICollection<T> { public LinkedListNode<T> First, Last; }
class LinkedListNode<T> { public T Value; public LinkedListNode<T> Next, Previous; }
struct KeyValuePair<K, V> { public K Key, Item1; public V Value, Item2; }
class Tuple<A, B> { public A Item1; public B Item2; }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> { V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; }
  bool TryGetValue(K key, out V value); bool ContainsKey(K key); V GetValueOrDefault(K key, V fallback = default); }
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> { void Add(K key, V value); }
${each('Dictionary SortedDictionary SortedList ReadOnlyDictionary ImmutableDictionary', (name) => `class ${name}<K, V> : IDictionary<K, V> {}`)}
class ConcurrentDictionary<K, V> : IDictionary<K, V> { public V GetOrAdd(K key, Func<K, V> make); public bool TryRemove(K key, out V value); }
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
class Lazy<T> { public Lazy(Func<T> make, object mode = null); public T Value; }
${each('Nullable AsyncLocal ThreadLocal IOptions IOptionsSnapshot', (name) => `class ${name}<T> { public T Value; }`)}
class Task { public static Task<T> FromResult<T>(T value); public static Task<T> Run<T>(Func<Task<T>> work); public static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks); }
${each('Task ValueTask', (name) => `class ${name}<T> : Task { public T Result; public ${name}<T> ConfigureAwait(bool resume); public Task<T> GetAwaiter(); public T GetResult(); }`)}
class DbSet<T> : IQueryable<T> { public T Find(params object[] keys); public Task<T> FindAsync(params object[] keys); public void Add(T item); }
static class Enumerable {
  ${linq('', (type) => type)}
  ${linq('Async', (type) => `Task<${type}>`)}
  ${each('Where TakeWhile SkipWhile', (name) => `public static IEnumerable<T> ${name}<T>(${SOURCE}, Func<T, bool> test);`)}
  ${each('OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy Include', (name) => `public static IEnumerable<T> ${name}<T, K>(${SOURCE}, Func<T, K> key, object comparer = null);`)}
  ${each('Skip Take Distinct Reverse Concat Union Except Intersect Append Prepend AsEnumerable AsQueryable AsNoTracking DefaultIfEmpty', (name) => `public static IEnumerable<T> ${name}<T>(${SOURCE}, object argument = null);`)}
  ${each('MinBy MaxBy', (name) => `public static T ${name}<T, K>(${SOURCE}, Func<T, K> key);`)}
  ${each('OfType Cast', (name) => `public static IEnumerable<R> ${name}<R>(this object source);`)}
  ${each('GetService GetRequiredService', (name) => `public static R ${name}<R>(this object provider);`)}
  public static T ElementAt<T>(${SOURCE}, int index);
  public static IEnumerable<R> Select<T, R>(${SOURCE}, Func<T, R> map);
  public static IEnumerable<R> Select<T, R>(${SOURCE}, Func<T, int, R> map);
  public static IEnumerable<R> SelectMany<T, R>(${SOURCE}, Func<T, IEnumerable<R>> map);
  public static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(${SOURCE}, Func<T, K> key);
  public static A Aggregate<T, A>(${SOURCE}, A seed, Func<A, T, A> step);
}
`;

export const PRELUDE: Prelude = { path: `${BUILTIN_DIR}/csharp/System.cs`, text };
