// A model of java.util.
import { returning } from './notation.ts';

const collection = (name: string, bases: string) =>
  `class ${name}<E> ${bases} { ${name}() {} ${name}(int size) {} ${name}(Collection<E> items) {} ${name}(Comparator<E> order) {} }`;

export const map = (name: string, bases: string): string =>
  `class ${name}<K, V> ${bases} { ${name}() {} ${name}(int size) {} ${name}(Map<K, V> entries) {} ${name}(Comparator<K> order) {} ${name}(Class<K> type) {} }`;

const factories = (name: string) =>
  `static <T> ${name}<T> of(T... items); static <T> ${name}<T> copyOf(Collection<T> items);`;

const views = (kind: string, parameters: string) =>
  ['unmodifiable', 'synchronized']
    .map((view) => `static <${parameters}> ${kind}<${parameters}> ${view}${kind}(${kind}<${parameters}> source);`)
    .join(' ') + ` static <${parameters}> ${kind}<${parameters}> empty${kind}();`;

export const UTIL = `
interface Iterator<E> { E next(); boolean hasNext(); void remove(); void forEachRemaining(Consumer<E> action); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); boolean hasMoreElements(); }
interface Spliterator<T> { boolean tryAdvance(Consumer<T> action); Spliterator<T> trySplit(); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); void clear(); boolean add(E item); boolean remove(Object item); boolean contains(Object item);
  boolean addAll(Collection<E> items); boolean removeAll(Collection<?> items); boolean retainAll(Collection<?> items);
  boolean removeIf(Predicate<E> test); Stream<E> stream(); Stream<E> parallelStream();
  Object[] toArray(); <T> T[] toArray(T[] array); <T> T[] toArray(IntFunction<T[]> make);
}
interface SequencedCollection<E> extends Collection<E> { E getFirst(); E getLast(); E removeFirst(); E removeLast(); }
interface List<E> extends SequencedCollection<E> {
  E get(int at); E set(int at, E item); E remove(int at); void add(int at, E item); int indexOf(Object item); int lastIndexOf(Object item);
  List<E> subList(int from, int to); List<E> reversed(); void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> f);
  ListIterator<E> listIterator(); ListIterator<E> listIterator(int at); ${factories('List')}
}
interface Set<E> extends Collection<E> { ${factories('Set')} }
interface SortedSet<E> extends Set<E>, SequencedCollection<E> { E first(); E last(); ${returning('SortedSet<E>', 'headSet tailSet subSet')} }
interface NavigableSet<E> extends SortedSet<E> { ${returning('E', 'floor ceiling lower higher pollFirst pollLast')} NavigableSet<E> descendingSet(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E element(); E remove(); boolean offer(E item); }
interface Deque<E> extends Queue<E>, SequencedCollection<E> {
  E pop(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); void push(E item); Iterator<E> descendingIterator();
}
interface Map<K, V> {
  interface Entry<K, V> {
    K getKey(); V getValue(); V setValue(V value);
    static <A, B> Comparator<Entry<A, B>> comparingByKey(Comparator<A>... order); static <A, B> Comparator<Entry<A, B>> comparingByValue(Comparator<B>... order);
  }
  int size(); boolean isEmpty(); boolean containsKey(Object key); boolean containsValue(Object value);
  V get(Object key); V getOrDefault(Object key, V other); V put(K key, V value); V putIfAbsent(K key, V value); V remove(Object key); V replace(K key, V value);
  V computeIfAbsent(K key, Function<K, V> f); V computeIfPresent(K key, BiFunction<K, V, V> f); V compute(K key, BiFunction<K, V, V> f);
  V merge(K key, V value, BiFunction<V, V, V> f); void forEach(BiConsumer<K, V> action); void replaceAll(BiFunction<K, V, V> f);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
  static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A key, B value, Object... more); static <A, B> Map<A, B> copyOf(Map<A, B> source);
  static <A, B> Entry<A, B> entry(A key, B value); static <A, B> Map<A, B> ofEntries(Entry<A, B>... entries);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); ${returning('SortedMap<K, V>', 'headMap tailMap subMap')} }
interface NavigableMap<K, V> extends SortedMap<K, V> {
  ${returning('Map.Entry<K, V>', 'firstEntry lastEntry floorEntry ceilingEntry lowerEntry higherEntry pollFirstEntry pollLastEntry')}
  ${returning('K', 'floorKey ceilingKey lowerKey higherKey')} NavigableMap<K, V> descendingMap();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractMap<K, V> implements Map<K, V> {
  static class SimpleEntry<A, B> implements Map.Entry<A, B> { SimpleEntry(A key, B value) {} }
  static class SimpleImmutableEntry<A, B> implements Map.Entry<A, B> { SimpleImmutableEntry(A key, B value) {} }
}
${collection('ArrayList', 'extends AbstractList<E>')} ${collection('Vector', 'extends AbstractList<E>')}
${collection('LinkedList', 'extends AbstractList<E> implements Deque<E>')} ${collection('ArrayDeque', 'implements Deque<E>')}
${collection('HashSet', 'extends AbstractSet<E>')} ${collection('LinkedHashSet', 'extends HashSet<E>')}
${collection('TreeSet', 'implements NavigableSet<E>')} ${collection('PriorityQueue', 'implements Queue<E>')}
class Stack<E> extends Vector<E> { E push(E item); E pop(); E peek(); }
class EnumSet<E> extends AbstractSet<E> { ${factories('EnumSet')} static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type); }
${['HashMap', 'IdentityHashMap', 'WeakHashMap', 'EnumMap', 'Hashtable'].map((name) => map(name, 'extends AbstractMap<K, V>')).join('\n')}
${map('LinkedHashMap', 'extends HashMap<K, V>')} ${map('TreeMap', 'implements NavigableMap<K, V>')}
class Properties extends Hashtable<Object, Object> { ${returning('String', 'getProperty')} }
class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> type, Object... loader); Optional<S> findFirst(); }
class Optional<T> {
  static <U> Optional<U> of(U value); static <U> Optional<U> ofNullable(U value); static <U> Optional<U> empty();
  T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(); <X> T orElseThrow(Supplier<X> error); boolean isPresent(); boolean isEmpty();
  <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f); Optional<T> filter(Predicate<T> test);
  Optional<T> or(Supplier<Optional<T>> other); void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable other); Stream<T> stream();
}
interface Comparator<T> {
  int compare(T a, T b); default Comparator<T> reversed() {}
  default Comparator<T> thenComparing(Comparator<T> next) {} default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U>... order) {}
  static <A, U> Comparator<A> comparing(Function<A, U> key, Comparator<U>... order);
  ${['Int', 'Long', 'Double'].map((kind) => `static <A> Comparator<A> comparing${kind}(To${kind}Function<A> key); default Comparator<T> thenComparing${kind}(To${kind}Function<T> key) {}`).join('\n')}
  static <A> Comparator<A> naturalOrder(); static <A> Comparator<A> reverseOrder();
  static <A> Comparator<A> nullsFirst(Comparator<A> order); static <A> Comparator<A> nullsLast(Comparator<A> order);
}
class Collections {
  ${views('List', 'T')} ${views('Set', 'T')} ${views('Collection', 'T')} ${views('SortedSet', 'T')} ${views('Map', 'K, V')}
  static <T> List<T> singletonList(T item); static <T> Set<T> singleton(T item); static <K, V> Map<K, V> singletonMap(K key, V value);
  static <T> List<T> nCopies(int count, T item); static <T> ArrayList<T> list(Enumeration<T> items); static <T> void sort(List<T> list, Comparator<T>... order);
  static <T> T min(Collection<T> items, Comparator<T>... order); static <T> T max(Collection<T> items, Comparator<T>... order);
}
class Arrays {
  static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items, int... range); static IntStream stream(int[] items, int... range);
  static <A> A copyOf(A array, int size); static <A> A copyOfRange(A array, int from, int to); static <T> void sort(T[] items, Comparator<T> order);
  ${returning('static String', 'toString deepToString')} ${returning('static int', 'hashCode binarySearch')} ${returning('static boolean', 'equals')}
}
class Objects {
  static <T> T requireNonNull(T value, Object... message); static <T> T requireNonNullElse(T value, T other); static <T> T requireNonNullElseGet(T value, Supplier<T> other);
  ${returning('static boolean', 'equals isNull nonNull')} ${returning('static int', 'hash hashCode')} ${returning('static String', 'toString')}
}
class UUID implements Comparable<UUID>, Serializable { ${returning('static UUID', 'randomUUID fromString')} }
class Random { ${returning('int', 'nextInt')} ${returning('long', 'nextLong')} ${returning('double', 'nextDouble')} boolean nextBoolean(); }
class StringJoiner { StringJoiner add(CharSequence text); }`;
