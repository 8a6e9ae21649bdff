package __model.kotlin
interface Function<out R>
interface Function0<out R> : Function<R> { operator fun invoke(): R }
interface Function1<in A, out R> : Function<R> { operator fun invoke(a: A): R }
interface Function2<in A, in B, out R> : Function<R> { operator fun invoke(a: A, b: B): R }
interface Function3<in A, in B, in C, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C): R }
interface Function4<in A, in B, in C, in D, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D): R }
interface Function5<in A, in B, in C, in D, in E, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D, e: E): R }
interface Function6<in A, in B, in C, in D, in E, in F, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D, e: E, f: F): R }
interface Function7<in A, in B, in C, in D, in E, in F, in G, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D, e: E, f: F, g: G): R }
interface Function8<in A, in B, in C, in D, in E, in F, in G, in H, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H): R }
interface Function9<in A, in B, in C, in D, in E, in F, in G, in H, in I, out R> : Function<R> { operator fun invoke(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I): R }
// A function with a receiver takes it before a dot or as its first argument.
interface Extension0<in T, out R> : Function1<T, R> { fun invoke(): R = TODO() }
interface Extension1<in T, in A, out R> : Function2<T, A, R> { fun invoke(a: A): R = TODO() }
interface Extension2<in T, in A, in B, out R> : Function3<T, A, B, R> { fun invoke(a: A, b: B): R = TODO() }
interface Extension3<in T, in A, in B, in C, out R> : Function4<T, A, B, C, R> { fun invoke(a: A, b: B, c: C): R = TODO() }
interface Extension4<in T, in A, in B, in C, in D, out R> : Function5<T, A, B, C, D, R> { fun invoke(a: A, b: B, c: C, d: D): R = TODO() }
interface Extension5<in T, in A, in B, in C, in D, in E, out R> : Function6<T, A, B, C, D, E, R> { fun invoke(a: A, b: B, c: C, d: D, e: E): R = TODO() }
interface Extension6<in T, in A, in B, in C, in D, in E, in F, out R> : Function7<T, A, B, C, D, E, F, R> { fun invoke(a: A, b: B, c: C, d: D, e: E, f: F): R = TODO() }
// What `Listener { ... }` calls.
fun <T> __convert(function: T): T
