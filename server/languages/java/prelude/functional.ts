// Models of functional interfaces, streams and futures.
import { map } from './collections.ts';
import { returning } from './notation.ts';

const KINDS = Object.entries({ Int: 'int', Long: 'long', Double: 'double' });
const forEachKind = (write: (kind: string, type: string) => string): string =>
  KINDS.map(([kind, type]) => write(kind, type)).join('\n');

const FUNCTION = `
interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next) {} }
interface BiConsumer<T, U> { void accept(T a, U b); default BiConsumer<T, U> andThen(BiConsumer<T, U> next) {} }
interface Function<T, R> {
  R apply(T value); static <A> Function<A, A> identity();
  default <V> Function<T, V> andThen(Function<R, V> next) {} default <V> Function<V, R> compose(Function<V, T> first) {}
}
interface BiFunction<T, U, R> { R apply(T a, U b); default <V> BiFunction<T, U, V> andThen(Function<R, V> next) {} }
interface UnaryOperator<T> extends Function<T, T> { static <A> UnaryOperator<A> identity(); }
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  boolean test(T value); static <A> Predicate<A> not(Predicate<A> test);
  default Predicate<T> and(Predicate<T> other) {} default Predicate<T> or(Predicate<T> other) {} default Predicate<T> negate() {}
}
interface BiPredicate<T, U> { boolean test(T a, U b); }
${forEachKind(
  (kind, type) => `
interface ${kind}Function<R> { R apply(${type} value); }
interface To${kind}Function<T> { ${type} applyAs${kind}(T value); }
interface ${kind}Predicate { boolean test(${type} value); }
interface ${kind}Consumer { void accept(${type} value); }
interface ${kind}Supplier { ${type} getAs${kind}(); }
interface ${kind}UnaryOperator { ${type} applyAs${kind}(${type} value); }`,
)}`;

const toMap = (name: string) => `
  static <T, K, V> Collector<T, ?, Map<K, V>> ${name}(Function<T, K> key, Function<T, V> value);
  static <T, K, V> Collector<T, ?, Map<K, V>> ${name}(Function<T, K> key, Function<T, V> value, BinaryOperator<V> merge, Supplier<?>... make);`;

const STREAM = `
interface Stream<T> extends AutoCloseable {
  static <U> Stream<U> of(U... items); static <U> Stream<U> ofNullable(U item); static <U> Stream<U> empty(); static <U> Stream<U> generate(Supplier<U> next);
  static <U> Stream<U> concat(Stream<U> a, Stream<U> b); static <U> Stream<U> iterate(U seed, UnaryOperator<U> next);
  static <U> Stream<U> iterate(U seed, Predicate<U> test, UnaryOperator<U> next);
  <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); <R> Stream<R> mapMulti(BiConsumer<T, Consumer<R>> f);
  Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
  Stream<T> peek(Consumer<T> action); Stream<T> sorted(Comparator<T>... order); ${returning('Stream<T>', 'distinct limit skip parallel sequential unordered onClose')}
  ${forEachKind((kind) => `${kind}Stream mapTo${kind}(To${kind}Function<T> f); ${kind}Stream flatMapTo${kind}(Function<T, ${kind}Stream> f);`)}
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); long count(); Iterator<T> iterator();
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> f); T reduce(T first, BinaryOperator<T> f); <U> U reduce(U first, BiFunction<U, T, U> f, BinaryOperator<U> join);
  <R, A> R collect(Collector<T, A, R> collector); <R> R collect(Supplier<R> make, BiConsumer<R, T> add, BiConsumer<R, R> join);
  List<T> toList(); Object[] toArray(); <A> A[] toArray(IntFunction<A[]> make);
}
${forEachKind(
  (kind, type) => `
interface ${kind}Stream {
  ${returning(`static ${kind}Stream`, 'of range rangeClosed')} ${returning(`${kind}Stream`, 'distinct sorted limit skip parallel')}
  ${kind}Stream filter(${kind}Predicate test); ${kind}Stream map(${kind}UnaryOperator f); <U> Stream<U> mapToObj(${kind}Function<U> f);
  Stream<${kind === 'Int' ? 'Integer' : kind}> boxed(); void forEach(${kind}Consumer action); ${type} sum(); long count(); ${type}[] toArray();
}`,
)}
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> items, boolean parallel); }
interface Collector<T, A, R> {
  Supplier<A> supplier(); Function<A, R> finisher();
  static <U, B> Collector<U, B, B> of(Supplier<B> make, BiConsumer<B, U> add, BinaryOperator<B> join, Object... traits);
  static <U, B, S> Collector<U, B, S> of(Supplier<B> make, BiConsumer<B, U> add, BinaryOperator<B> join, Function<B, S> end, Object... traits);
}
class Collectors {
  ${['List', 'Set'].map((kind) => `static <T> Collector<T, ?, ${kind}<T>> to${kind}(); static <T> Collector<T, ?, ${kind}<T>> toUnmodifiable${kind}();`).join('\n')}
  static <T> Collector<T, ?, Collection<T>> toCollection(Supplier<?> make);
  ${toMap('toMap')} ${toMap('toUnmodifiableMap')} ${toMap('toConcurrentMap')}
  ${returning('static Collector<CharSequence, ?, String>', 'joining')} static <T> Collector<T, ?, Long> counting();
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
  static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, ?, D> then);
  static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Supplier<?> make, Collector<T, ?, D> then);
  static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test);
  static <T, D> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<T> test, Collector<T, ?, D> then);
  static <T, U, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, ?, R> then);
  static <T, U, R> Collector<T, ?, R> flatMapping(Function<T, Stream<U>> f, Collector<U, ?, R> then);
  static <T, R> Collector<T, ?, R> filtering(Predicate<T> test, Collector<T, ?, R> then);
  static <T, R, S> Collector<T, ?, S> collectingAndThen(Collector<T, ?, R> first, Function<R, S> then);
  static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<T> order); static <T> Collector<T, ?, Optional<T>> minBy(Comparator<T> order);
  ${forEachKind((kind) => `static <T> Collector<T, ?, ${kind === 'Int' ? 'Integer' : kind}> summing${kind}(To${kind}Function<T> f); static <T> Collector<T, ?, Double> averaging${kind}(To${kind}Function<T> f);`)}
}`;

/** Each stage also has a form that runs on an executor. */
const STAGES = [
  '<U> CompletableFuture<U> thenApply(Function<T, U> f',
  '<U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f',
  '<U, V> CompletableFuture<V> thenCombine(CompletionStage<U> other, BiFunction<T, U, V> f',
  '<U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f',
  'CompletableFuture<Void> thenAccept(Consumer<T> action',
  'CompletableFuture<Void> thenRun(Runnable action',
  'CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action',
  'CompletableFuture<T> exceptionally(Function<Throwable, T> f',
].map((stage) => `${stage}); ${stage.replace('(', 'Async(')}, Executor... executor);`);

const CONCURRENT = `
enum TimeUnit {}
interface Callable<V> { V call(); }
interface Executor { void execute(Runnable task); }
interface Future<V> { ${returning('V', 'get resultNow')} boolean isDone(); }
interface CompletionStage<T> { ${STAGES.join('\n')} CompletableFuture<T> toCompletableFuture(); }
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
  T join(); T getNow(T other); ${returning('CompletableFuture<T>', 'orTimeout completeOnTimeout')}
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor... executor); static <U> CompletableFuture<U> completedFuture(U value);
  static CompletableFuture<Void> runAsync(Runnable task, Executor... executor); ${returning('static CompletableFuture<Void>', 'allOf')}
}
class FutureTask<V> implements Future<V>, Runnable { FutureTask(Callable<V> task) {} }
interface ExecutorService extends Executor, AutoCloseable {
  <T> Future<T> submit(Callable<T> task); Future<?> submit(Runnable task); <T> List<Future<T>> invokeAll(Collection<Callable<T>> tasks, Object... timeout);
}
class Executors { ${returning('static ExecutorService', 'newFixedThreadPool newCachedThreadPool newSingleThreadExecutor newVirtualThreadPerTaskExecutor')} }
interface ConcurrentMap<K, V> extends Map<K, V> {}
${map('ConcurrentHashMap', 'implements ConcurrentMap<K, V>')} ${map('ConcurrentSkipListMap', 'implements ConcurrentMap<K, V>, NavigableMap<K, V>')}
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long time, TimeUnit unit); }
class LinkedBlockingQueue<E> implements BlockingQueue<E> {} class ArrayBlockingQueue<E> implements BlockingQueue<E> {}
class ConcurrentLinkedQueue<E> implements Queue<E> {} class ConcurrentLinkedDeque<E> implements Deque<E> {}
class CopyOnWriteArrayList<E> implements List<E> {} class CopyOnWriteArraySet<E> implements Set<E> {}`;

const counter = (name: string, type: string) =>
  `class ${name} extends Number { ${returning(type, 'get incrementAndGet decrementAndGet getAndIncrement addAndGet getAndAdd')} }`;

export const FUNCTIONAL_PACKAGES = {
  'java.util.function': FUNCTION,
  'java.util.stream': STREAM,
  'java.util.concurrent': CONCURRENT,
  'java.util.concurrent.atomic': `
    ${counter('AtomicInteger', 'int')} ${counter('AtomicLong', 'long')} class AtomicBoolean { boolean get(); }
    class AtomicReference<V> {
      AtomicReference(V... first) {}
      V get(); void set(V value); V getAndSet(V value); V updateAndGet(UnaryOperator<V> f); V getAndUpdate(UnaryOperator<V> f);
    }`,
};
