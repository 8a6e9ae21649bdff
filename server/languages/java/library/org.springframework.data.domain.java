package org.springframework.data.domain; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); <U> Slice<U> map(Function<T, U> f); }
interface Page<T> extends Slice<T> { <U> Page<U> map(Function<T, U> f); }
