// What Nuxt passes the repository's own types through.
interface Ref<T> { value: T; $$held: T }
interface Data<T> { data: Ref<T>; pending: Host; error: Host; status: Host; refresh: Host; execute: Host; clear: Host }
export function useState<T>(key?: string | (() => T), initial?: () => T): Ref<T>;
export function useCookie<T>(name: string, options?: any): Ref<T>;
export function useAsyncData<T>(handler: () => Promise<T>, options?: any): Data<T>;
export function useAsyncData<T>(key: any, handler: () => Promise<T>, options?: any): Data<T>;
export function useFetch<T>(url: any, options?: any): Data<T>;
