// What Vue passes the repository's own types through: refs and props.
export interface Ref<T = any> { value: T; $$held: T }
export type ShallowRef<T = any> = Ref<T>;
export type ComputedRef<T = any> = Ref<T>;
export type WritableComputedRef<T = any> = Ref<T>;
export type MaybeRef<T = any> = T | Ref<T>;
export type ToRefs<T> = { [K in keyof T]: Ref<T[K]> };
export interface InjectionKey<T> { $$key: T }
export function ref<T>(value?: T): Ref<T>;
export function shallowRef<T>(value?: T): Ref<T>;
export function computed<T>(getter: (() => T) | { get(): T; set(value: T): void }): Ref<T>;
export function reactive<T>(value: T): T;
export function shallowReactive<T>(value: T): T;
export function readonly<T>(value: T): T;
export function markRaw<T>(value: T): T;
export function toRaw<T>(value: T): T;
export function unref<T>(value: T | Ref<T>): T;
export function toRefs<T>(value: T): ToRefs<T>;
export function inject<T>(key: InjectionKey<T> | string, fallback?: T): T;
export function watch<T>(source: Ref<T> | (() => T), callback: (value: T, old: T) => void, options?: any): Host;
export function useTemplateRef<T>(key: string): Ref<T>;
