/** The locals in scope while an extractor walks a file. A look-up costs the same at any depth. */
export class Scopes<T> {
  private readonly bindings = new Map<string, { value: T; depth: number }[]>();
  private readonly declared: string[][] = [[]];

  enter(): void {
    this.declared.push([]);
  }

  leave(): void {
    for (const name of this.declared.pop()!) this.bindings.get(name)!.pop();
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
    let stack = this.bindings.get(name);
    if (!stack) this.bindings.set(name, (stack = []));
    stack.push({ value, depth: this.declared.length });
    this.declared.at(-1)!.push(name);
  }

  get(name: string): T | undefined {
    return this.bindings.get(name)?.at(-1)?.value;
  }

  /** Only what the innermost scope binds. */
  getOwn(name: string): T | undefined {
    const binding = this.bindings.get(name)?.at(-1);
    return binding?.depth === this.declared.length ? binding.value : undefined;
  }
}
