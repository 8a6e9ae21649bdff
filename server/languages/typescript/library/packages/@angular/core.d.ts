// What Angular passes the repository's own types through: injection and signals.
export interface Signal<T> { (): T }
export interface WritableSignal<T> { (): T; set(value: T): void; update(change: (value: T) => T): void; asReadonly(): Signal<T> }
export type InputSignal<T> = Signal<T>;
export type ModelSignal<T> = WritableSignal<T>;
export class InjectionToken<T> { $$value: T; constructor(description: string, options?: any) }
export function inject<T>(token: InjectionToken<T>, options?: any): T;
export function inject<T>(token: new (...args: any[]) => T, options?: any): T;
export function inject<T>(token: any, options?: any): T;
export function signal<T>(value: T, options?: any): WritableSignal<T>;
export function computed<T>(compute: () => T, options?: any): Signal<T>;
export const input: { <T>(value?: T, options?: any): Signal<T>; required<T>(options?: any): Signal<T> };
export const model: { <T>(value?: T, options?: any): WritableSignal<T>; required<T>(options?: any): WritableSignal<T> };
