// A store has the members of its state, its getters and its actions, or those that its function returns.
type Held<T> = T extends { $$held: infer Value } ? Value : T;
type Results<G> = { [K in keyof G]: G[K] extends (...args: any) => infer Result ? Result : unknown };
interface Api<S> { $id: string; $state: S; $patch(change: Partial<S> | ((state: S) => void)): void; $reset: Host; $subscribe: Host; $onAction: Host; $dispose: Host }
interface Options<S, G, A> {
  state?: () => S;
  getters?: G & ThisType<S & Results<G>> & { [name: string]: (state: S) => any };
  actions?: A & ThisType<A & S & Results<G> & Api<S>>;
}
export function defineStore<T>(id: string, setup: () => T, options?: any): (pinia?: any) => { [K in keyof T]: Held<T[K]> } & Api<T>;
export function defineStore<S = {}, G = {}, A = {}>(id: string, options: Options<S, G, A>): (pinia?: any) => S & Results<G> & A & Api<S>;
export function defineStore<S = {}, G = {}, A = {}>(options: Options<S, G, A>): (pinia?: any) => S & Results<G> & A & Api<S>;
export function storeToRefs<T>(store: T): { [K in keyof T]: { value: T[K]; $$held: T[K] } };
