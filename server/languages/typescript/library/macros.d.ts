// The component compilers' macros, which need no import, and what the translation of a `v-for` calls.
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
