// What Laravel's magic methods find: the object behind a facade, and the scopes, accessors and relations of Eloquent.
import type { Decl, SourceFile } from '../../graph/source-file.ts';
import { Form, Meaning } from '../../../workers/languages/php/terms.ts';
import {
  bound,
  BUILTIN,
  external,
  MEMBER_NOT_FOUND,
  RECEIVER_UNKNOWN,
  withType,
  type Binding,
} from '../../resolve/evaluator/binding.ts';
import { typeOfBinding } from '../../resolve/evaluator/declarations.ts';
import type { Evaluator } from '../../resolve/evaluator/evaluator.ts';
import { instanceWith, selfType } from '../../resolve/evaluator/generics.ts';
import { resultOf, signaturesOf } from '../../resolve/evaluator/signatures.ts';
import { UNKNOWN, type Type } from '../../resolve/evaluator/types.ts';
import { findMember } from '../../resolve/kit/members.ts';
import { asInstanceOf, casesOf, heirsOf, lineage } from './classes.ts';
import { libraryClass } from './names.ts';

const ELOQUENT = 'Illuminate\\Database\\Eloquent\\';
const [MODEL, BUILDER, RELATION] = [`${ELOQUENT}Model`, `${ELOQUENT}Builder`, `${ELOQUENT}Relations\\Relation`];

const CONTROLLER = 'Illuminate\\Routing\\Controller';

const studly = (name: string): string => name.replaceAll(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
const uncapitalised = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
const snake = (name: string): string => uncapitalised(name).replaceAll(/[A-Z]/g, (each) => `_${each.toLowerCase()}`);

/** What code calls a scope, an accessor or a mutator. */
export function magicNames({ kind, name }: Decl): string[] {
  const [, scope, attribute] =
    (kind === 'method' && /^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute)$/.exec(name)) || [];
  return scope ? [uncapitalised(scope)] : attribute ? [snake(attribute), uncapitalised(attribute)] : [];
}

function ownMethod(ev: Evaluator, type: Type, name: string): Binding | undefined {
  const found = findMember(ev, type, name);
  return found.targets.some(({ decl }) => decl.file.isOurs) ? found : undefined;
}

function resultOfMethod(ev: Evaluator, method: Binding): Type {
  const [signature] = signaturesOf(ev, typeOfBinding(ev, method));
  return signature ? resultOf(ev, signature) : UNKNOWN;
}

function attribute(ev: Evaluator, file: SourceFile, model: Type, name: string): Binding | undefined {
  const [getter, setter] = ['get', 'set'].map((verb) => ownMethod(ev, model, `${verb}${studly(name)}Attribute`));
  if (getter ?? setter) {
    const targets = [getter, setter].flatMap((each) => each?.targets ?? []);
    return bound(targets, () => (getter ? resultOfMethod(ev, getter) : UNKNOWN));
  }
  const method = ownMethod(ev, model, name) ?? ownMethod(ev, model, uncapitalised(studly(name)));
  const result = method ? resultOfMethod(ev, method) : UNKNOWN;
  const relation = asInstanceOf(ev, result, RELATION);
  const kind = result.kind === 'named' ? result.decl.name : result.kind === 'external' ? result.name : '';
  if (!method || !(relation || kind.endsWith('Attribute')))
    return method && result === UNKNOWN ? RECEIVER_UNKNOWN : undefined;
  const related = relation?.args[0] ?? UNKNOWN;
  return withType(method, () =>
    kind.includes('Many')
      ? instanceWith(ev, libraryClass(ev, file, `${ELOQUENT}Collection`), [UNKNOWN, related])
      : related,
  );
}

/** A call of it gives the query. */
function scope(ev: Evaluator, model: Type, name: string, query: Type): Binding | undefined {
  const found = ownMethod(ev, model, `scope${studly(name)}`);
  return found && withType(found, () => ev.types.applied(Form.Scope, [query]));
}

function ofModel(ev: Evaluator, file: SourceFile, model: Type, name: string, space: number): Binding | undefined {
  if (space === Meaning.Property) return attribute(ev, file, model, name);
  const query = instanceWith(ev, libraryClass(ev, file, BUILDER), [model]);
  const forwarded = findMember(ev, query, name);
  return scope(ev, model, name, query) ?? (forwarded.targets.length > 0 ? forwarded : undefined);
}

/** The methods of models, of the framework's traits and of queries that a model of the library may lack. */
const OF_ELOQUENT = new RegExp(
  String.raw`^(?:(?:or)?[wW]here|new|with|resolve|force|restore|sync|load|append|touch|push|notif|morph|upsert|insert|` +
    String.raw`(?:in|de)crement|(?:update|delete|save|create|first|find)(?:Or|Quietly)|to(?:Sql|Base|Pretty))|` +
    String.raw`^[gs]et(?:Key|Route|Table|Attribute|Raw|Relation|Connection|Morph|Foreign|Casts|Date|Dirty|Fillable|` +
    String.raw`Guarded|Hidden|Visible|PerPage|Qualified|Auth|Remember|Email|(?:Cre|Upd|Del)\w+At|Incrementing|Changes|` +
    String.raw`Appends|Queueable)|^(?:is|isNot|isClean|trashed|only|can|cant|cannot|count|exists|pluck|value|sum|min|` +
    String.raw`max|avg|destroy|truncate|observe|relationLoaded|unsetRelation|hasAttribute|hasCast|jsonSerialize)$`,
);

/** A name that no model of that type has is a column, a method of the framework, or missing. */
function otherwise(ev: Evaluator, file: SourceFile, model: Type, name: string, space: number): Binding {
  const has = (heir: Decl) => {
    const type = selfType(ev, heir);
    return findMember(ev, type, name, space).targets.length > 0 || ofModel(ev, file, type, name, space);
  };
  if (model.kind !== 'named' || !model.decl.file.isOurs || heirsOf(ev, model.decl).some(has)) return RECEIVER_UNKNOWN;
  if (space === Meaning.Property)
    return withType(external(ev.types.external('laravel/framework', name)), () => UNKNOWN);
  const isForeign = (base: Type) =>
    base.kind !== 'named' && !(base.kind === 'external' && base.name.startsWith('Illuminate\\'));
  const isOpen =
    OF_ELOQUENT.test(name) ||
    lineage(ev, model).some(isForeign) ||
    ['__call', '__callStatic', 'newEloquentBuilder'].some((each) => ownMethod(ev, model, each));
  return isOpen ? RECEIVER_UNKNOWN : MEMBER_NOT_FOUND;
}

export function laravelMember(
  ev: Evaluator,
  file: SourceFile,
  type: Type,
  name: string,
  space: number,
): Binding | undefined {
  if (space !== Meaning.Function && space !== Meaning.Property) return undefined;
  if (asInstanceOf(ev, type, MODEL))
    return ofModel(ev, file, type, name, space) ?? otherwise(ev, file, type, name, space);
  if (space !== Meaning.Function) return undefined;
  // A controller's `__call` only throws.
  const [magic] = asInstanceOf(ev, type, CONTROLLER) ? findMember(ev, type, '__call').targets : [];
  if (magic?.decl.parent!.name === 'Controller' && !magic.decl.file.isOurs) return findMember(ev, type, name);
  const query = asInstanceOf(ev, type, BUILDER) ?? asInstanceOf(ev, type, RELATION);
  if (query) {
    const [found] = casesOf(ev, query.args[0] ?? UNKNOWN).flatMap((model) => scope(ev, model, name, type) ?? []);
    return found ?? (findMember(ev, type, name) === BUILTIN ? RECEIVER_UNKNOWN : undefined);
  }
  const accessor =
    asInstanceOf(ev, type, 'Illuminate\\Support\\Facades\\Facade') && ownMethod(ev, type, 'getFacadeAccessor');
  const root = accessor && resultOfMethod(ev, accessor);
  return root?.kind === 'applied' && root.name === Form.ClassString ? findMember(ev, root.args[0]!, name) : undefined;
}
