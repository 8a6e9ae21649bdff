delegate void Action(); delegate R Func<R>();
delegate void Action<T0>(T0 aT0); delegate R Func<T0,R>(T0 aT0);
delegate void Action<T0,T1>(T0 aT0,T1 aT1); delegate R Func<T0,T1,R>(T0 aT0,T1 aT1);
delegate void Action<T0,T1,T2>(T0 aT0,T1 aT1,T2 aT2); delegate R Func<T0,T1,T2,R>(T0 aT0,T1 aT1,T2 aT2);
delegate void Action<T0,T1,T2,T3>(T0 aT0,T1 aT1,T2 aT2,T3 aT3); delegate R Func<T0,T1,T2,T3,R>(T0 aT0,T1 aT1,T2 aT2,T3 aT3);
delegate void Action<T0,T1,T2,T3,T4>(T0 aT0,T1 aT1,T2 aT2,T3 aT3,T4 aT4);
delegate R Func<T0,T1,T2,T3,T4,R>(T0 aT0,T1 aT1,T2 aT2,T3 aT3,T4 aT4);
delegate void Action<T0,T1,T2,T3,T4,T5>(T0 aT0,T1 aT1,T2 aT2,T3 aT3,T4 aT4,T5 aT5);
delegate R Func<T0,T1,T2,T3,T4,T5,R>(T0 aT0,T1 aT1,T2 aT2,T3 aT3,T4 aT4,T5 aT5);
delegate bool Predicate<T>(T item); delegate int Comparison<T>(T a, T b); delegate R Converter<T, R>(T item);
delegate void EventHandler(object sender, object args); delegate void EventHandler<T>(object sender, T args);
class Expression<T> { public T Compile(); }
class Object {
  public virtual string ToString(); public virtual bool Equals(object other); public virtual int GetHashCode(); public Type GetType();
  public static bool Equals(object a, object b); public static bool ReferenceEquals(object a, object b); public object MemberwiseClone();
}
class Type { public string Name, FullName; }
class String : IEnumerable<char> {
  public int Length; public string Empty; public char this[int index] { get; } public string[] Split(params object[] on);
  public string Substring(params object[] args); public string Trim(params object[] args); public string TrimStart(params object[] args);
  public string TrimEnd(params object[] args); public string Replace(params object[] args); public string ToLower(params object[] args);
  public string ToUpper(params object[] args); public string ToLowerInvariant(params object[] args);
  public string ToUpperInvariant(params object[] args); public string Format(params object[] args);
  public string Join(params object[] args); public string Concat(params object[] args); public string PadLeft(params object[] args);
  public string PadRight(params object[] args); public string ToString(params object[] args);
  public bool IsNullOrEmpty(params object[] args); public bool IsNullOrWhiteSpace(params object[] args);
  public bool StartsWith(params object[] args); public bool EndsWith(params object[] args); public bool Contains(params object[] args);
  public int IndexOf(params object[] args); public int LastIndexOf(params object[] args); public int Compare(params object[] args);
}
interface IEnumerable<T> { IEnumerator<T> GetEnumerator(); }
interface IEnumerator<T> { T Current { get; } bool MoveNext(); }
interface IAsyncEnumerable<T> : IEnumerable<T> {} interface IQueryable<T> : IEnumerable<T> {}
interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ICollection<T> : IEnumerable<T> {
  int Count { get; } void Add(T item); bool Contains(T item); bool Remove(T item);
}
interface IList<T> : ICollection<T> { T this[int index] { get; set; } void Insert(int index, T item); }
interface ISet<T> : ICollection<T> {}
class Array<T> : IList<T>, IReadOnlyList<T> { public int Length; public T this[params object[] index] { get; } }
class List<T> : IList<T>, IReadOnlyList<T> {
  public T Find(Predicate<T> test); public List<T> FindAll(Predicate<T> test); public void ForEach(Action<T> visit);
  public bool Exists(Predicate<T> test); public int FindIndex(Predicate<T> test); public int RemoveAll(Predicate<T> test);
  public void Sort(Comparison<T> order = null);
  public List<T> GetRange(int index, int count); public ReadOnlyCollection<T> AsReadOnly();
  public List<R> ConvertAll<R>(Converter<T, R> map);
}
class Collection<T> : IList<T>, IReadOnlyList<T> {} class ReadOnlyCollection<T> : IList<T>, IReadOnlyList<T> {}
class ObservableCollection<T> : IList<T>, IReadOnlyList<T> {} class ImmutableArray<T> : IList<T>, IReadOnlyList<T> {}
class ImmutableList<T> : IList<T>, IReadOnlyList<T> {}
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {} class SortedSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class ConcurrentBag<T> : ISet<T>, IReadOnlyCollection<T> {}
struct Span<T> {
  public int Length; public T this[int index] { get; } public Span<T> Slice(int start, int length = 0); public T[] ToArray();
  public IEnumerator<T> GetEnumerator();
}
struct ReadOnlySpan<T> {
  public int Length; public T this[int index] { get; } public ReadOnlySpan<T> Slice(int start, int length = 0); public T[] ToArray();
  public IEnumerator<T> GetEnumerator();
}
class Queue<T> : IReadOnlyCollection<T> {
  public T Peek(); public bool TryPeek(out T item); public T Pop(); public bool TryPop(out T item); public T Dequeue();
  public bool TryDequeue(out T item);
}
class ConcurrentQueue<T> : IReadOnlyCollection<T> {
  public T Peek(); public bool TryPeek(out T item); public T Pop(); public bool TryPop(out T item); public T Dequeue();
  public bool TryDequeue(out T item);
}
class Stack<T> : IReadOnlyCollection<T> {
  public T Peek(); public bool TryPeek(out T item); public T Pop(); public bool TryPop(out T item); public T Dequeue();
  public bool TryDequeue(out T item);
}
class ConcurrentStack<T> : IReadOnlyCollection<T> {
  public T Peek(); public bool TryPeek(out T item); public T Pop(); public bool TryPop(out T item); public T Dequeue();
  public bool TryDequeue(out T item);
}
class LinkedList<T> : ICollection<T> { public LinkedListNode<T> First, Last; }
class LinkedListNode<T> { public T Value; public LinkedListNode<T> Next, Previous; }
struct KeyValuePair<K, V> { public K Key, Item1; public V Value, Item2; }
class Tuple<A, B> { public A Item1; public B Item2; }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; }
  bool TryGetValue(K key, out V value); bool ContainsKey(K key); V GetValueOrDefault(K key, V fallback = default);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V>, ICollection<KeyValuePair<K, V>> {
  void Add(K key, V value);
}
class Dictionary<K, V> : IDictionary<K, V> {} class SortedDictionary<K, V> : IDictionary<K, V> {}
class SortedList<K, V> : IDictionary<K, V> {} class ReadOnlyDictionary<K, V> : IDictionary<K, V> {}
class ImmutableDictionary<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> {
  public V GetOrAdd(K key, Func<K, V> make); public bool TryRemove(K key, out V value);
}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
class Lazy<T> { public Lazy(Func<T> make, object mode = null); public T Value; }
class Nullable<T> { public T Value; } class AsyncLocal<T> { public T Value; } class ThreadLocal<T> { public T Value; }
class IOptions<T> { public T Value; } class IOptionsSnapshot<T> { public T Value; }
class Task {
  public static Task<T> FromResult<T>(T value); public static Task<T> Run<T>(Func<Task<T>> work);
  public static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks);
}
class Task<T> : Task {
  public T Result; public Task<T> ConfigureAwait(bool resume); public Task<T> GetAwaiter(); public T GetResult();
}
class ValueTask<T> : Task {
  public T Result; public ValueTask<T> ConfigureAwait(bool resume); public Task<T> GetAwaiter(); public T GetResult();
}
class DbSet<T> : IQueryable<T> {
  public T Find(params object[] keys); public Task<T> FindAsync(params object[] keys); public void Add(T item);
}
static class Enumerable {
  public static T First<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static T FirstOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static T Last<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static T LastOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static T Single<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static T SingleOrDefault<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static bool Any<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static bool All<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static int Count<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static R Sum<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static R Min<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static R Max<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static R Average<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static List<T> ToList<T>(this IEnumerable<T> source, object token = null);
  public static Array<T> ToArray<T>(this IEnumerable<T> source, object token = null);
  public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source, object token = null);
  public static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> source, Func<T, K> key);
  public static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> source, Func<T, K> key, Func<T, V> value, object comparer = null);
  public static Task<T> FirstAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<T> FirstOrDefaultAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<T> LastAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<T> LastOrDefaultAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<T> SingleAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<T> SingleOrDefaultAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<bool> AnyAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<bool> AllAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<int> CountAsync<T>(this IEnumerable<T> source, Func<T, bool> test = null, object token = null);
  public static Task<R> SumAsync<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static Task<R> MinAsync<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static Task<R> MaxAsync<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static Task<R> AverageAsync<T, R>(this IEnumerable<T> source, Func<T, R> pick);
  public static Task<List<T>> ToListAsync<T>(this IEnumerable<T> source, object token = null);
  public static Task<Array<T>> ToArrayAsync<T>(this IEnumerable<T> source, object token = null);
  public static Task<HashSet<T>> ToHashSetAsync<T>(this IEnumerable<T> source, object token = null);
  public static Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(this IEnumerable<T> source, Func<T, K> key);
  public static Task<Dictionary<K, V>> ToDictionaryAsync<T, K, V>(this IEnumerable<T> source, Func<T, K> key, Func<T, V> value, object comparer = null);
  public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> test);
  public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> test);
  public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> test);
  public static IEnumerable<T> OrderBy<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> OrderByDescending<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> ThenBy<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> ThenByDescending<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> DistinctBy<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> Include<T, K>(this IEnumerable<T> source, Func<T, K> key, object comparer = null);
  public static IEnumerable<T> Skip<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Take<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Reverse<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Concat<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Union<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Except<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Intersect<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Append<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> AsQueryable<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> AsNoTracking<T>(this IEnumerable<T> source, object argument = null);
  public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, object argument = null);
  public static T MinBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
  public static T MaxBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
  public static IEnumerable<R> OfType<R>(this object source); public static IEnumerable<R> Cast<R>(this object source);
  public static R GetService<R>(this object provider); public static R GetRequiredService<R>(this object provider);
  public static T ElementAt<T>(this IEnumerable<T> source, int index);
  public static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, R> map);
  public static IEnumerable<R> Select<T, R>(this IEnumerable<T> source, Func<T, int, R> map);
  public static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> source, Func<T, IEnumerable<R>> map);
  public static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> source, Func<T, K> key);
  public static A Aggregate<T, A>(this IEnumerable<T> source, A seed, Func<A, T, A> step);
}
