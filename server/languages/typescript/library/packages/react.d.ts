export interface FunctionComponent<P = {}> { (props: P, context?: any): Host }
export type FC<P = {}> = FunctionComponent<P>;
export type VFC<P = {}> = FunctionComponent<P>;
export type ComponentType<P = {}> = FunctionComponent<P>;
export type ComponentClass<P = {}> = FunctionComponent<P>;
export type ElementType<P = any> = FunctionComponent<P>;
export type JSXElementConstructor<P> = FunctionComponent<P>;
export type NamedExoticComponent<P = {}> = FunctionComponent<P>;
export type ForwardRefExoticComponent<P> = FunctionComponent<P>;
export type MemoExoticComponent<T> = T;
export type LazyExoticComponent<T> = T;
export type ForwardRefRenderFunction<T, P = {}> = (props: P, ref: RefObject<T>) => Host;
export type PropsWithChildren<P = unknown> = P & { children?: Host };
export type PropsWithRef<P> = P;
export type PropsWithoutRef<P> = P;
export type RefAttributes<T> = { ref?: Ref<T> };
export type ComponentProps<T> = T extends string ? Host : T extends (props: infer P) => any ? P : T extends new (props: infer P) => any ? P : Host;
export type ComponentPropsWithRef<T> = ComponentProps<T>;
export type ComponentPropsWithoutRef<T> = ComponentProps<T>;

export class Component<P = {}, S = {}> {
  constructor(props: P, context?: any);
  props: P;
  state: S;
  context: unknown;
  refs: Host;
  setState(state: Partial<S> | ((previous: S, props: P) => Partial<S> | null) | null, done?: () => void): void;
  forceUpdate(done?: () => void): void;
  render(): Host;
  componentDidMount?(): void;
  componentDidUpdate?(props: P, state: S): void;
  componentWillUnmount?(): void;
  componentDidCatch?(error: Error, info: Host): void;
  shouldComponentUpdate?(props: P, state: S): boolean;
}
export class PureComponent<P = {}, S = {}> extends Component<P, S> {}

export function memo<T>(component: T, areEqual?: (a: ComponentProps<T>, b: ComponentProps<T>) => boolean): T;
export function forwardRef<T, P = {}>(render: ForwardRefRenderFunction<T, P>): FunctionComponent<P & RefAttributes<T>>;
export function lazy<T>(load: () => Promise<{ default: T }>): T;
export function createElement<T>(type: T, props?: ComponentProps<T>, ...children: any[]): Host;

export interface RefObject<T> { current: T }
export type MutableRefObject<T> = RefObject<T>;
export type RefCallback<T> = (instance: T | null) => void;
export type Ref<T> = RefObject<T> | RefCallback<T> | null;
export type ForwardedRef<T> = Ref<T>;
export function createRef<T>(): RefObject<T>;
export function useRef<T>(initial?: T | null): RefObject<T>;
export function useImperativeHandle<T>(ref: Ref<T> | undefined, create: () => T, deps?: any): void;

export type SetStateAction<S> = S | ((previous: S) => S);
export type Dispatch<A> = (action: A) => void;
export type Reducer<S, A> = (state: S, action: A) => S;
export function useState<S>(initial?: S | (() => S)): [S, Dispatch<SetStateAction<S>>];
export function useReducer<S, A>(reducer: Reducer<S, A>, initial?: NoInfer<S>, init?: any): [S, Dispatch<A>];
export function useMemo<T = unknown>(create: () => T, deps?: any): T;
export function useCallback<T>(callback: T, deps?: any): T;
export function useDeferredValue<T>(value: T): T;
export function useSyncExternalStore<T>(subscribe: (changed: () => void) => any, read: () => T, readOnServer?: () => T): T;

export type Provider<T> = FunctionComponent<{ value: T; children?: Host }>;
export interface Context<T> extends Provider<T> {
  Provider: Provider<T>;
  Consumer: FunctionComponent<{ children: (value: T) => Host }>;
}
export type ContextType<C> = C extends Context<infer T> ? T : never;
export function createContext<T>(initial?: T): Context<T>;
export function useContext<T>(context: Context<T>): T;
export function use<T>(source: Context<T> | PromiseLike<T>): T;
