// Attribute access on each kind of value.
import { Form, PyField, PyFlag } from '../../../workers/languages/python/terms.ts';
import type { SourceFile } from '../../graph/source-file.ts';
import type { ExprId, ExprOf } from '../../model/expr.ts';
import { isInstalled } from '../../model/paths.ts';
import { BUILTIN, MEMBER_NOT_FOUND, RECEIVER_UNKNOWN, type Binding } from '../../resolve/evaluator/binding.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { findMember } from '../../resolve/kit/members.ts';
import {
  declaresAlias,
  NEVER,
  SELF,
  type DeclaredType,
  type PrimitiveType,
  type Type,
} from '../../resolve/evaluator/types.ts';
import { boxed, classMember, classObjects } from './classes.ts';
import { derivedModule, isGeneratedName, withDerivedType } from './generated.ts';
import { undeclaredAt } from './installed.ts';
import { managerMember, reverseAccessor } from './models.ts';
import { moduleUnder, namespacePackage } from './modules.ts';
import { moduleMember } from './scopes.ts';
import { externalMember, opaque, Opaque, standardMember } from './standard.ts';

function namespaceMember(ev: Evaluator, dirs: readonly string[], name: string): Binding {
  // A directory that holds only directories cannot be seen, but what is below it can.
  const deeper = dirs.map((dir) => `${dir}/${name}`);
  const found = moduleUnder(ev, dirs, name);
  if (!found && dirs.every(isInstalled)) return undeclaredAt(ev, dirs[0]!, name);
  return found?.targets.length || (found && !dirs.some(isInstalled))
    ? found
    : { ...namespacePackage(ev, deeper), outcome: (found ?? MEMBER_NOT_FOUND).outcome };
}

function primitiveMember(ev: Evaluator, type: PrimitiveType, name: string): Binding {
  // What is only ever seen to be `None` is set from somewhere else.
  if (type === NEVER || type === SELF) return RECEIVER_UNKNOWN;
  if (type.name === Opaque.Module) return standardMember(ev, type.value, name);
  if (type.name === Opaque.Namespace) return namespaceMember(ev, type.value.split('\n'), name);
  return type.name === Opaque.Value ? opaque(ev, type.value) : findMember(ev, boxed(ev, type), name);
}

/** `@click.group()` and `@app.task` turn a function into an object with members of its own. */
function functionMember(ev: Evaluator, { decl }: DeclaredType, name: string): Binding {
  const decorated = decl.flags & PyFlag.Decorated ? ev.type(decl.file, PyField.decorated.of(decl)) : undefined;
  return decorated?.kind === 'named' ? findMember(ev, decorated, name) : BUILTIN;
}

export function member(ev: Evaluator, type: Type, name: string): Binding | undefined {
  switch (type.kind) {
    case 'static':
    case 'named':
      if (type.decl.kind === 'module') return moduleMember(ev, type.decl, name);
      return declaresAlias(type.decl) ? undefined : classMember(ev, type, name);
    case 'primitive':
      return primitiveMember(ev, type, name);
    case 'tuple':
      return findMember(ev, boxed(ev, type), name);
    case 'function':
      return functionMember(ev, type, name);
    case 'external':
      return (type.name === 'User' && reverseAccessor(ev, type, name)) || externalMember(ev, type, name);
    case 'applied': {
      const inner = type.args[0]!;
      if (type.name === Form.Manager) return managerMember(ev, type, name);
      if (type.name === Form.ClassOf) return findMember(ev, classObjects(ev, inner), name);
      return type.name === Form.Super && inner.kind === 'named' ? classMember(ev, inner, name, 1) : undefined;
    }
    default:
      return undefined;
  }
}

function dottedPath(file: SourceFile, id: ExprId): string {
  const expr = file.facts.expr(id);
  return expr.op === 'member' ? `${dottedPath(file, expr.of)}.${expr.name}` : expr.op === 'name' ? expr.name : '_';
}

export function access(
  ev: Evaluator,
  file: SourceFile,
  { of, name, space }: ExprOf<'member'>,
  receiver: Type,
): Binding {
  const found = findMember(ev, receiver, name, space);
  const isLost = found.targets.length === 0 && isGeneratedName(name);
  return (isLost && derivedModule(ev, file, `${dottedPath(file, of)}.${name}`)) || withDerivedType(ev, found);
}
