// What Svelte passes the repository's own types through: stores.
export interface Readable<T> { subscribe(run: (value: T) => void): () => void }
export interface Writable<T> extends Readable<T> { set(value: T): void; update(change: (value: T) => T): void }
export function readable<T>(value?: T, start?: (set: (value: T) => void) => any): Readable<T>;
export function writable<T>(value?: T, start?: (set: (value: T) => void) => any): Writable<T>;
export function derived<S, T>(store: Readable<S>, compute: (value: S, set: Host) => T, initial?: T): Readable<T>;
export function get<T>(store: Readable<T>): T;
