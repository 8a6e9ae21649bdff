// The declarations that a name may mean, in the compiler's order: a receiver's members before its extensions, and an
// inner scope before an outer one. A property is the first that is found. A call takes the first that suits it.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { flatMap, NONE, words } from '../../model/collections.ts';
import { EdgeFlag, isNotFound, isTypeKind, Space } from '../../model/kinds.ts';
import { Meaning, PACKAGE } from '../../../workers/languages/java/terms.ts';
import {
  ASSIGNED,
  MODEL_PREFIX,
  publishedCallable,
  publishedExtension,
} from '../../../workers/languages/kotlin/terms.ts';
import {
  BUILTIN,
  readFrom,
  RECEIVER_UNKNOWN,
  targetOf,
  withFlags,
  type Binding,
  type Target,
} from '../../resolve/evaluator/binding.ts';
import { takers } from '../../resolve/evaluator/crowds.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { ownParameters, substitute } from '../../resolve/evaluator/generics.ts';
import { Inference } from '../../resolve/evaluator/inference.ts';
import { isPrimitive, UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { Verdict } from '../../resolve/kit/fit.ts';
import { unboxed } from '../java/forms.ts';
import { publishers } from '../java/packages.ts';
import { Fitting } from './fit.ts';
import { classOf, isExtension, qualifierOf, valueOf } from './forms.ts';
import { accessors, instanceMembers, isVisible, staticMembers, type Level } from './members.ts';
import { inFile, inPackage } from './packages.ts';
import { scopesAt, type Scope } from './scopes.ts';

/** The members of numbers that the model declares as extensions, and that a repository often overloads. */
const BITWISE = words('and or xor shl shr ushr');

export class Search {
  readonly levels: (readonly Target[])[] = [];
  /** What the name means if none of the levels does. */
  open: Binding | undefined;
  private guess: Binding | undefined;
  private isDone = false;
  private knownScopes: readonly Scope[] | undefined;
  private knownExtensions: readonly Level[] | undefined;
  private readonly file: SourceFile;
  /** The meanings that count. */
  private readonly wanted: number;

  constructor(
    private readonly ev: Evaluator,
    private readonly scope: Decl,
    private readonly name: string,
    private readonly space: number,
  ) {
    this.file = scope.file;
    this.wanted = space & Meaning.Method ? Space.Any : space === ASSIGNED ? Meaning.Variable : space;
  }

  get otherwise(): Binding | undefined {
    return this.open ?? this.guess;
  }

  private get scopes(): readonly Scope[] {
    return (this.knownScopes ??= scopesAt(this.ev, this.scope));
  }

  private add(all: readonly Target[]): void {
    if (all.length === 0 || this.isDone) return;
    const targets = all.filter((each) => each.decl.space & this.wanted && isVisible(this.file, each));
    if (targets.length === 0) return;
    this.levels.push(targets);
    this.isDone = !(this.space & Meaning.Method);
  }

  /** Of two doubts, one about the repository's own code counts, then one about a library. */
  private doubt(open: Binding | undefined): void {
    if (open && !this.isDone && (!this.open || this.open === BUILTIN || open === RECEIVER_UNKNOWN)) this.open = open;
  }

  private addPlain({ targets, open }: Level): void {
    this.add(
      targets.some(({ decl }) => isExtension(decl)) ? targets.filter(({ decl }) => !isExtension(decl)) : targets,
    );
    this.doubt(open);
  }

  private locals(decl: Decl): Target[] {
    return flatMap(this.ev.view.child(decl, this.name), (each) =>
      each.kind === 'function' || isTypeKind(each.kind) ? targetOf(each) : [],
    );
  }

  private get extensions(): readonly Level[] {
    const { ev, name, file } = this;
    if (this.knownExtensions) return this.knownExtensions;
    if (publishers(ev, publishedExtension(name)).length === 0 && ev.view.child(file.module, name).length === 0)
      return (this.knownExtensions = NONE);
    const inScope = (scope: Scope): Level | [] => {
      if (scope.kind !== 'receiver') return scope.kind === 'locals' ? { targets: this.locals(scope.decl) } : [];
      return scope.type === UNKNOWN ? [] : { targets: instanceMembers(ev, classOf(ev, scope.type), name).targets };
    };
    return (this.knownExtensions = [...flatMap(this.scopes, inScope), ...inFile(ev, file, name)]);
  }

  /** An extension whose receiver may or may not fit is never taken, and leaves the name in doubt. */
  private extended(target: Target, receiver: Type, isImplicit: boolean): Target | [] {
    const { ev } = this;
    const { decl, env } = target;
    if (!(decl.space & this.wanted) || !isExtension(decl)) return [];
    const [open, declared] = [ownParameters(decl), substitute(ev, ev.type(decl.file, decl.params[0]!), env)];
    const fits = new Fitting(ev, open).fits(receiver, declared);
    if (fits === Verdict.Maybe && decl.file.isOurs) this.doubt(RECEIVER_UNKNOWN);
    // Of a lambda that may have no receiver at all, an outer one is as good.
    if (fits !== Verdict.Yes || (isImplicit && receiver === UNKNOWN && decl.file.isOurs)) return [];
    if (decl.space & Meaning.Method || open.length === 0) return readFrom(target, env, receiver);
    const inference = new Inference(ev, open);
    inference.add(declared, receiver);
    return readFrom(target, new Map([...env, ...inference.complete('default', env)]), receiver);
  }

  /** The members of a value, and then its extensions. */
  on(written: Type, isImplicit = false): this {
    const { ev, name, space } = this;
    // Unlike an argument, `1` before a dot is no `Long`.
    const receiver = isPrimitive(written, 'int') ? ev.types.primitive('int') : valueOf(ev, written);
    const type = classOf(ev, receiver);
    const members = instanceMembers(ev, type, name);
    const isHeld = members.targets.some((each) => each.decl.space & Meaning.Variable && isVisible(this.file, each));
    this.addPlain({ targets: members.targets });
    if (space & Meaning.Variable && !isHeld && members.hasJava) this.addAccessors(type);
    if (BITWISE.has(name) && unboxed(type)) {
      const builtIn = publishers(ev, publishedCallable(`${MODEL_PREFIX}kotlin.${name}`));
      this.add(flatMap(builtIn, (decl) => this.extended(targetOf(decl), receiver, isImplicit)));
    }
    let isLost = false;
    for (const { targets, open, isGuess } of this.isDone ? NONE : this.extensions) {
      const fitting = takers(ev, targets, ({ decl }) => decl, 0, receiver);
      if (fitting.length > 0) this.add(flatMap(fitting, (each) => this.extended(each, receiver, isImplicit)));
      // An import from a library may be of an extension.
      if (!isImplicit && !isGuess) this.guess ??= open;
      if (!isImplicit && isNotFound(open?.outcome) && members.targets.length === 0) isLost = true;
    }
    // An import that names nothing says where the name was to come from.
    if (!isLost || members.open !== BUILTIN) this.doubt(members.open);
    return this;
  }

  private addAccessors(type: Type): void {
    const { ev, name } = this;
    const visible = (isAssigned: boolean) =>
      accessors(ev, type, name, isAssigned).filter((each) => isVisible(this.file, each));
    const [getter] = this.isDone ? [] : visible(false);
    if (!getter) return;
    const setters = this.space === ASSIGNED ? visible(true) : [];
    const typeOf = (id: number) => ev.type(getter.decl.file, id);
    const setter =
      setters.find(({ decl }) => ev.type(decl.file, decl.params[0] ?? 0) === typeOf(getter.decl.type)) ?? setters[0];
    this.levels.push(setter ? [withFlags(getter, EdgeFlag.Implicit), setter] : [getter]);
    this.isDone = true;
  }

  /** A name after a dot. */
  after(receiver: Type): this {
    const { ev, name, space } = this;
    if (receiver.kind === 'primitive' && receiver.name === PACKAGE) {
      const { targets, open } = inPackage(ev, this.file, receiver.value, name, space);
      this.add(targets);
      this.doubt(open);
      return this;
    }
    const type = receiver.kind === 'static' ? qualifierOf(ev, receiver) : receiver;
    if (type.kind !== 'static') return this.on(type);
    const { targets, open } = staticMembers(ev, type, name);
    this.add(targets);
    const value = valueOf(ev, type);
    // An import takes an object's extensions too.
    if (space === Space.Any) this.add(value === UNKNOWN ? NONE : instanceMembers(ev, value, name).targets);
    else if (value !== UNKNOWN && !this.isDone) this.on(value);
    this.doubt(open);
    return this;
  }

  /** A name that stands alone. */
  alone(): this {
    const { ev, name } = this;
    for (const scope of this.scopes) {
      if (this.isDone) return this;
      if (scope.kind === 'receiver') this.on(scope.type, true);
      else if (scope.kind === 'locals') this.addPlain({ targets: this.locals(scope.decl) });
      else if (scope.decl.bases.length > 0 || scope.decl.kind === 'enum' || ev.view.child(scope.decl, name).length > 0)
        this.addPlain(staticMembers(ev, scope, name));
    }
    for (const { targets, open, isGuess } of this.isDone ? NONE : inFile(ev, this.file, name)) {
      this.addPlain({ targets });
      if (isGuess) this.guess = open;
      else if (open && !this.isDone && (open !== BUILTIN || this.space & Meaning.Method)) {
        // What is imported or standard under this very name is likelier than a member of an unknown receiver.
        this.open = open;
        if (!(this.space & Meaning.Method) || open.type || open.external) break;
      }
    }
    return this;
  }
}
