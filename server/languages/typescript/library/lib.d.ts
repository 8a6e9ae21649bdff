interface Host<Name = string> { (...args: Host[]): Host; new (...args: Host[]): Host }
declare function acceptAnything(...args: any[]): any;

type AllOf<Value> = { [key: string]: Value };
type Unmapped<T, Box> = { [P in keyof T]: [T[P], Box]['unboxed'] };

type Partial<T> = { [P in keyof T]?: T[P] };
type Required<T> = { [P in keyof T]-?: T[P] };
type Readonly<T> = T;
type Pick<T, K extends keyof T> = { [P in K]: T[P] };
type Omit<T, K> = { [P in keyof T as P extends K ? never : P]: T[P] };
type Record<K, V> = { [P in K]: V };
type Exclude<T, U> = T extends U ? never : T;
type Extract<T, U> = T extends U ? T : never;
type NonNullable<T> = T extends null | undefined ? never : T;
type NoInfer<T> = [T][0];
type Parameters<T> = T extends (...args: infer P) => any ? P : never;
type ReturnType<T> = T extends (...args: any) => infer R ? R : never;
type ConstructorParameters<T> = T extends new (...args: infer P) => any ? P : never;
type InstanceType<T> = T extends new (...args: any) => infer R ? R : never;
type Awaited<T> = T extends PromiseLike<infer V> ? Awaited<V> : T;
interface ThisType<T> {}
type ThisParameterType<T> = unknown;
type OmitThisParameter<T> = T;
type Uppercase<S> = S['Uppercase'];
type Lowercase<S> = S['Lowercase'];
type Capitalize<S> = S['Capitalize'];
type Uncapitalize<S> = S['Uncapitalize'];
type PropertyKey = string | number | symbol;
type WeakKey = object;

type IteratorYieldResult<T> = { done?: false; value: T };
type IteratorReturnResult<R> = { done: true; value: R };
type IteratorResult<T, R = any> = IteratorYieldResult<T> | IteratorReturnResult<R>;
interface Iterable<T> { [Symbol.iterator](): Iterator<T> }
interface AsyncIterable<T> { [Symbol.asyncIterator](): AsyncIterator<T> }
interface Iterator<T, R = any> { next(value?: any): IteratorResult<T, R>; return?(value?: R): IteratorResult<T, R> }
interface AsyncIterator<T, R = any> {
  next(value?: any): Promise<IteratorResult<T, R>>;
  return?(value?: R): Promise<IteratorResult<T, R>>;
}
interface IterableIterator<T, R = any> extends Iterator<T, R>, Iterable<T> {
  map?<U>(f: (value: T, index: number) => U): IterableIterator<U>;
  filter?<S extends T>(f: (value: T, index: number) => value is S): IterableIterator<S>;
  find?(f: (value: T, index: number) => unknown): T | undefined;
  some?(f: (value: T, index: number) => unknown): boolean;
  every?(f: (value: T, index: number) => unknown): boolean;
  forEach?(f: (value: T, index: number) => void): void;
  toArray?(): T[];
}
interface AsyncIterableIterator<T, R = any> extends AsyncIterator<T, R>, AsyncIterable<T> {}
type Generator<T = unknown, R = any> = IterableIterator<T, R>;
type IteratorObject<T> = IterableIterator<T>;
type ArrayIterator<T> = IterableIterator<T>;
type MapIterator<T> = IterableIterator<T>;
type SetIterator<T> = IterableIterator<T>;
type AsyncGenerator<T = unknown, R = any> = AsyncIterableIterator<T, R>;

type Visitor<T, R> = (value: T, index: number, array: T[]) => R;
type Guard<T, S> = (value: T, index: number, array: T[]) => value is S;
interface ArrayLike<T> { length: number; [index: number]: T }
interface Array<T> extends Iterable<T>, ArrayLike<T> {
  at(index: number): T | undefined;
  pop(): T | undefined;
  shift(): T | undefined;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  concat(...items: (T | T[])[]): T[];
  slice(start?: number, end?: number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
  fill(value: T, start?: number, end?: number): T[];
  reverse(): T[];
  toReversed(): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  join(separator?: string): string;
  includes(value: T, from?: number): boolean;
  indexOf(value: T, from?: number): number;
  forEach(f: Visitor<T, void>, self?: any): void;
  map<U = unknown>(f: Visitor<T, U>, self?: any): U[];
  flatMap<U = unknown>(f: Visitor<T, U | U[]>, self?: any): U[];
  flat(depth?: number): (T extends (infer U)[] ? U : T)[];
  filter<S extends T>(f: Guard<T, S>, self?: any): S[];
  find<S extends T>(f: Guard<T, S>, self?: any): S | undefined;
  findLast<S extends T>(f: Guard<T, S>, self?: any): S | undefined;
  findIndex(f: Visitor<T, unknown>, self?: any): number;
  findLastIndex(f: Visitor<T, unknown>, self?: any): number;
  some(f: Visitor<T, unknown>, self?: any): boolean;
  every(f: Visitor<T, unknown>, self?: any): boolean;
  reduce(f: (result: T, value: T, index: number, array: T[]) => T): T;
  reduce<U>(f: (result: U, value: T, index: number, array: T[]) => U, initial: U): U;
  reduceRight(f: (result: T, value: T, index: number, array: T[]) => T): T;
  reduceRight<U>(f: (result: U, value: T, index: number, array: T[]) => U, initial: U): U;
  keys(): IterableIterator<number>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[number, T]>;
}
declare class Array<T> {
  constructor(...items: any[]);
  static isArray(value: any): value is any[];
  static of<U>(...items: U[]): U[];
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, f: (value: U, index: number) => V): V[];
  static fromAsync<U>(items: AsyncIterable<U>): Promise<Awaited<U>[]>;
}
type ReadonlyArray<T> = T[];

interface PromiseLike<T> {
  then<A = unknown, B = never>(ok?: (value: T) => A | PromiseLike<A>, failed?: (reason: any) => B | PromiseLike<B>): Promise<A | B>;
}
type PromiseFulfilledResult<T> = { status: 'fulfilled'; value: T };
type PromiseRejectedResult = { status: 'rejected'; reason: any };
type PromiseSettledResult<T> = PromiseFulfilledResult<T> | PromiseRejectedResult;
interface PromiseWithResolvers<T> { promise: Promise<T>; resolve(value: T): void; reject(reason?: any): void }
type Settled<T> = T extends any[] ? { [K in keyof T]: Awaited<T[K]> } : T extends Iterable<infer U> ? Awaited<U>[] : T[];
interface Promise<T> extends PromiseLike<T> {
  catch<B = never>(failed?: (reason: any) => B | PromiseLike<B>): Promise<T | B>;
  finally(done?: () => void): Promise<T>;
}
declare class Promise<T> {
  constructor(run: (resolve: (value?: T | PromiseLike<T>) => void, reject: (reason?: any) => void) => void);
  static resolve<U = void>(value?: U | PromiseLike<U>): Promise<U>;
  static reject(reason?: any): Promise<never>;
  static all<U>(values: U): Promise<Settled<U>>;
  static allSettled<U>(values: U): Promise<{ [K in keyof U]: PromiseSettledResult<Awaited<U[K]>> }>;
  static race<U>(values: Iterable<U>): Promise<Awaited<U>>;
  static any<U>(values: Iterable<U>): Promise<Awaited<U>>;
  static try<U>(run: (...args: any[]) => U, ...args: any[]): Promise<Awaited<U>>;
  static withResolvers<U>(): PromiseWithResolvers<U>;
}

interface Map<K, V> extends Iterable<[K, V]> {
  size: number;
  get(key: K): V | undefined;
  set(key: K, value: V): this;
  has(key: K): boolean;
  delete(key: K): boolean;
  forEach(f: (value: V, key: K, map: Map<K, V>) => void, self?: any): void;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
}
declare class Map<K, V> {
  constructor(entries?: Iterable<[K, V]>);
  static groupBy<A, B>(items: Iterable<B>, key: (item: B, index: number) => A): Map<A, B[]>;
}
interface Set<T> extends Iterable<T> {
  size: number;
  add(value: T): this;
  has(value: T): boolean;
  delete(value: T): boolean;
  forEach(f: (value: T, same: T, set: Set<T>) => void, self?: any): void;
  keys(): IterableIterator<T>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[T, T]>;
  union(other: Set<T>): Set<T>;
  intersection(other: Set<T>): Set<T>;
  difference(other: Set<T>): Set<T>;
}
declare class Set<T> { constructor(values?: Iterable<T>) }
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakSet<T> extends Set<T> {}
declare class WeakRef<T> { constructor(target: T); deref(): T | undefined }
type ReadonlyMap<K, V> = Map<K, V>;
type ReadonlySet<T> = Set<T>;

type ValueOf<T> = T extends (infer U)[] ? U : T[keyof T];
declare class Object {
  constructor(value?: any);
  static keys(value: any): string[];
  static values<T>(value: T): ValueOf<T>[];
  static entries<T>(value: T): [string, ValueOf<T>][];
  static fromEntries<V>(entries: Iterable<[any, V]>): { [key: string]: V };
  static groupBy<T>(items: Iterable<T>, key: (item: T, index: number) => any): { [key: string]: T[] };
  static assign<T, A = unknown, B = unknown, C = unknown>(target: T, a?: A, b?: B, c?: C, ...rest: any[]): T & A & B & C;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static create(prototype: any, properties?: any): any;
  static getPrototypeOf(value: any): any;
  static setPrototypeOf<T>(value: T, prototype: any): T;
  static defineProperty<T>(value: T, key: any, descriptor: any): T;
  static defineProperties<T>(value: T, descriptors: any): T;
}
declare class Function { constructor(...args: any[]) }
type CallableFunction = Function;
type NewableFunction = Function;
declare const Proxy: { new <T>(target: T, handler: any): T };
declare const Reflect: { get(...args: any[]): any; apply(...args: any[]): any; construct(...args: any[]): any } & Host;
declare const JSON: { parse(text: string, reviver?: any): any; stringify(value: any, replacer?: any, space?: any): string } & Host;
declare function structuredClone<T>(value: T, options?: any): T;

interface String {
  length: number;
  split(separator: any, limit?: number): string[];
  slice(start?: number, end?: number): string;
  substring(start: number, end?: number): string;
  replace(pattern: any, replacement: string | ((match: string, ...groups: string[]) => string)): string;
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
}
declare const String: { (value?: any): string } & Host;
declare const Number: { (value?: any): number } & Host;
declare const Boolean: { (value?: any): boolean };
type Number = number;
type Boolean = boolean;
declare class RegExp { constructor(...args: any[]); test(text: string): boolean; source: string }
declare class Date { constructor(...args: any[]); getTime(): number; static now(): number }
declare class Error { constructor(message?: any, options?: any); name: string; message: string; stack?: string; cause?: unknown }
declare class TypeError extends Error {}
declare class RangeError extends Error {}
declare class SyntaxError extends Error {}
declare class ReferenceError extends Error {}
declare class EvalError extends Error {}
declare class URIError extends Error {}
declare class AggregateError extends Error { errors: any[] }


interface CustomEvent<T = any> extends Host { detail: T }
declare class CustomEvent<T = any> { constructor(type: string, init?: { detail?: T } & Host) }
interface MessageEvent<T = any> extends Host { data: T }
type ReadableStreamReadResult<T> = { done: false; value: T } | { done: true; value: undefined };
interface ReadableStreamDefaultReader<T = any> { read(): Promise<ReadableStreamReadResult<T>> }
interface ReadableStreamDefaultController<T = any> { enqueue(chunk?: T): void }
type TransformStreamDefaultController<T = any> = ReadableStreamDefaultController<T>;
interface ReadableStream<T = any> extends AsyncIterable<T> {
  getReader(options?: any): ReadableStreamDefaultReader<T>;
  pipeThrough<U>(transform: { readable: ReadableStream<U> }, options?: any): ReadableStream<U>;
  pipeTo(destination: WritableStream<T>, options?: any): Promise<void>;
}
declare class ReadableStream<T = any> {
  constructor(source?: { [hook: string]: (controller: ReadableStreamDefaultController<T>) => any }, strategy?: any);
}
declare class WritableStream<T = any> { constructor(sink?: { write?(chunk: T, controller: Host): any } & Host, strategy?: any) }
declare class TransformStream<I = any, O = any> {
  constructor(steps?: { transform?(chunk: I, controller: ReadableStreamDefaultController<O>): any } & Host, ...rest: any[]);
  readable: ReadableStream<O>;
  writable: WritableStream<I>;
}
interface $$Component { $el: Host; $props: Host; $attrs: Host; $slots: Host; $emit: Host; $refs: unknown; $parent: unknown; $nextTick: Host; $forceUpdate: Host }
