interface Binding<T> {
  name: string;
  value: T;
  depth: number;
  /** The binding of the same name that this one hides. */
  hidden: Binding<T> | undefined;
}

/** The locals in scope while an extractor walks a file. A look-up costs the same at any depth. */
export class Scopes<T> {
  private readonly visible = new Map<string, Binding<T> | undefined>();
  /** Innermost last. */
  private readonly bindings: Binding<T>[] = [];
  private depth = 0;
  private readonly names: Set<string> | undefined;

  /** `names` gets every name that is ever bound here. */
  constructor(names?: Set<string>) {
    this.names = names;
  }

  enter(): void {
    this.depth++;
  }

  leave(): void {
    const { bindings } = this;
    while (bindings.length > 0 && bindings[bindings.length - 1]!.depth === this.depth) {
      const { name, hidden } = bindings.pop()!;
      this.visible.set(name, hidden);
    }
    this.depth--;
  }

  /** Runs `visit` in a scope of its own. */
  within<R>(visit: () => R): R {
    this.enter();
    const result = visit();
    this.leave();
    return result;
  }

  /** Binds a name in the innermost scope, shadowing any earlier binding. */
  set(name: string, value: T): void {
    const binding = { name, value, depth: this.depth, hidden: this.visible.get(name) };
    this.visible.set(name, binding);
    this.names?.add(name);
    this.bindings.push(binding);
  }

  get(name: string): T | undefined {
    return this.visible.get(name)?.value;
  }

  /** Only what the innermost scope binds. */
  getOwn(name: string): T | undefined {
    const binding = this.visible.get(name);
    return binding?.depth === this.depth ? binding.value : undefined;
  }
}
