// Who could mean a Ruby declaration where no edge says so.
import { Key, Op, RbFlag } from '../../../workers/languages/ruby/terms.ts';
import type { Decl, Exposure, SourceFile } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { DeclFlag, EdgeFlag } from '../../model/kinds.ts';
import { Form } from '../../model/spelling.ts';
import { operatorOf } from './calls.ts';
import { REPLACED } from './standard.ts';

const VIEW_OWNER = /(Controller|Mailer|Component|Cell|Generator|View|Base)$/;
const METHOD = Key.method('');

/** The names of the methods that a declaration makes. */
function methodNames({ published, name, flags, parent }: Decl): string[] {
  if (parent?.kind === 'struct')
    return [name, `${name}=`, `${name}?`, `${name}_was`, `${name}_changed?`, `saved_change_to_${name}?`];
  const names = published.flatMap((key) => (key.startsWith(METHOD) ? key.slice(METHOD.length) : []));
  return names.length > 0 ? names : flags & RbFlag.Writable ? [name, `${name}=`] : [name];
}

const isSetter = (name: string): boolean => /\w=$/.test(name);

/** A site spells a setter without its sign, and a symbol with it. */
function otherNames(decl: Decl): string[] {
  if (decl.kind === 'constructor') return ['new'];
  if (decl.kind === 'module' || decl.kind === 'test') return [];
  return unique(methodNames(decl).flatMap((name) => (isSetter(name) ? [name.slice(0, -1), name] : name)));
}

function isInShared(decl: Decl | undefined): boolean {
  return !!decl && ((decl.flags & RbFlag.Shared) !== 0 || isInShared(decl.parent));
}

function isInGroup(decl: Decl | undefined): boolean {
  return !!decl && ((decl.flags & RbFlag.Group) !== 0 || isInGroup(decl.parent));
}

function canBeMeantAt(decl: Decl, file: SourceFile, index: number): boolean {
  const { facts } = file;
  const { flags, owner, name } = facts.site(index);
  const callee = facts.expr(facts.callee(index));
  if (decl.kind === 'struct' || (decl.flags & RbFlag.Group && !(decl.flags & RbFlag.Shared))) return false;
  const isFactory = decl.published[0]?.startsWith(Key.factory('')) ?? false;
  if (isFactory || operatorOf(file, facts.callee(index)) === Op.Factory) return isFactory && callee.op === 'operator';
  const isMethod = decl.flags & (DeclFlag.Virtual | RbFlag.Stored);
  if (!isMethod || callee.op !== 'member') return true;
  if (decl.kind === 'constructor') return name === 'new' || name === decl.name;
  if (!methodNames(decl).includes(callee.name) && !(flags & EdgeFlag.Implicit)) return false;
  const isOnSelf = [Op.Self, Op.BlockSelf, Op.Sent].includes(operatorOf(file, callee.of) as Op);
  if (!(decl.parent!.flags & RbFlag.Group))
    return isOnSelf || (decl.kind !== 'function' && (decl.flags & (DeclFlag.Exported | DeclFlag.Protected)) !== 0);
  // What a group defines is for its own examples, and for the shared examples and the helpers that those use.
  const user = file.decls[owner]!;
  const isInHelper = !isInGroup(user) && (file.isTest || user.parent?.kind === 'namespace');
  return isOnSelf && (file === decl.file || isInHelper || isInShared(user) || (isInShared(decl) && isInGroup(user)));
}

function meantAs(decl: Decl): string {
  const { kind, flags, name, published, parent, file } = decl;
  const isFactory = published[0]?.startsWith(Key.factory(''));
  const group = parent && parent.flags & RbFlag.Group ? [file.path, isInShared(decl)] : [];
  return [kind, flags, name, isFactory, ...methodNames(decl), ...group].join(' ');
}

/** A key can set an attribute or ask for a column. What a group defines has a name in its own file alone. */
function canBeSpelled(decl: Decl, file: SourceFile | undefined, form: Form, word: string): boolean {
  if (decl.flags & RbFlag.Group) return false;
  if (decl.parent && decl.parent.flags & RbFlag.Group) return file === decl.file && form !== Form.Key;
  if (decl.kind === 'constructor') return form !== Form.Key && form !== Form.String;
  // A view runs on an object that has its helpers, and the variables of its controller.
  if (form === Form.TemplateName && (decl.kind === 'method' || decl.kind === 'field'))
    return decl.parent!.kind !== 'struct' && (decl.parent!.kind !== 'class' || VIEW_OWNER.test(decl.parent!.name));
  if (form === Form.TemplateMember && (decl.kind === 'class' || decl.kind === 'namespace')) return false;
  return form !== Form.Key || methodNames(decl).includes(`${word}=`);
}

export const exposure: Exposure = {
  isDynamic: () => true,
  hasCodeTemplates: true,
  writtenName: ({ name }) => (isSetter(name) ? name.slice(0, -1) : name),
  otherNames,
  canBeMeantAt,
  meantAs,
  canBeSpelled,
  mayHide: ({ flags, name, parent }, library) =>
    library !== 'rails' ||
    (parent!.kind !== 'struct' && ((flags & (RbFlag.Wraps | DeclFlag.Implicit)) !== 0 || REPLACED.has(name))),
};
