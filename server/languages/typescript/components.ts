// Models of what Vue and Svelte pass the repository's own types through: refs, stores, props and runes.
import { BUILTIN_DIR } from '../../model/paths.ts';
import type { Prelude } from '../../resolve/rules.ts';

/** The member that has the type which a template sees in place of a ref or a store. */
export const HELD_VALUE = '$$held';

export const packageModel = (name: string): string => `${BUILTIN_DIR}/typescript/packages/${name}.d.ts`;

const vue = `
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
`;

const svelte = `
export interface Readable<T> { subscribe(run: (value: T) => void): () => void; $$held: T }
export interface Writable<T> extends Readable<T> { set(value: T): void; update(change: (value: T) => T): void }
export function readable<T>(value?: T, start?: (set: (value: T) => void) => any): Readable<T>;
export function writable<T>(value?: T, start?: (set: (value: T) => void) => any): Writable<T>;
export function derived<S, T>(store: Readable<S>, compute: (value: S, set: Host) => T, initial?: T): Readable<T>;
export function get<T>(store: Readable<T>): T;
`;

// The compilers' macros, which need no import, and what the translation of a `v-for` calls.
const macros = `
declare function defineProps<T>(): T;
declare function defineProps<T>(options: T): { [K in keyof T]: unknown };
declare function withDefaults<T>(props: T, defaults: Partial<T>): T;
declare function defineModel<T>(...options: any[]): { value: T; $$held: T };
declare const defineEmits: Host, defineExpose: Host, defineOptions: Host, defineSlots: Host;
declare const $state: { <T>(value?: T): T; raw<T>(value?: T): T; snapshot<T>(value: T): T };
declare const $derived: { <T>(value: T): T; by<T>(compute: () => T): T };
declare function $bindable<T>(fallback?: T): T;
declare function $props(): unknown;
declare const $effect: Host, $inspect: Host, $host: Host, $$props: Host, $$restProps: Host, $$slots: Host, Astro: Host;
declare function $$entries<T>(list: Iterable<T> | T[]): [T, number, number][];
`;

export const COMPONENT_PRELUDES: readonly Prelude[] = [
  { path: packageModel('vue'), text: vue },
  { path: packageModel('svelte'), text: svelte },
  { path: `${BUILTIN_DIR}/typescript/macros.d.ts`, text: macros },
];
