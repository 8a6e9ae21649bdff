package java.util.function; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next) {} }
interface BiConsumer<T, U> { void accept(T a, U b); default BiConsumer<T, U> andThen(BiConsumer<T, U> next) {} }
interface Function<T, R> {
  R apply(T value); static <A> Function<A, A> identity(); default <V> Function<T, V> andThen(Function<R, V> next) {}
  default <V> Function<V, R> compose(Function<V, T> first) {}
}
interface BiFunction<T, U, R> { R apply(T a, U b); default <V> BiFunction<T, U, V> andThen(Function<R, V> next) {} }
interface UnaryOperator<T> extends Function<T, T> { static <A> UnaryOperator<A> identity(); }
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  boolean test(T value); static <A> Predicate<A> not(Predicate<A> test); default Predicate<T> and(Predicate<T> other) {}
  default Predicate<T> or(Predicate<T> other) {} default Predicate<T> negate() {}
}
interface BiPredicate<T, U> { boolean test(T a, U b); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface IntPredicate { boolean test(int value); }
interface IntConsumer { void accept(int value); }
interface IntSupplier { int getAsInt(); }
interface IntUnaryOperator { int applyAsInt(int value); }
interface LongFunction<R> { R apply(long value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface LongPredicate { boolean test(long value); }
interface LongConsumer { void accept(long value); }
interface LongSupplier { long getAsLong(); }
interface LongUnaryOperator { long applyAsLong(long value); }
interface DoubleFunction<R> { R apply(double value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface DoublePredicate { boolean test(double value); }
interface DoubleConsumer { void accept(double value); }
interface DoubleSupplier { double getAsDouble(); }
interface DoubleUnaryOperator { double applyAsDouble(double value); }
