// Classes, interfaces, traits and enums, with their properties and constants.
import { NO_EXPR, type ExprId } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, type DeclKind, type EdgeKind } from '../../../server/model/kinds.ts';
import { Meaning, PhpField, PhpFlag, Published, qualify } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { Frame, type ClassScope, type Context } from './context.ts';
import type { Tag } from './docblocks.ts';
import { expression } from './expressions.ts';
import { hooks, namedFunction } from './functions.ts';
import { annotationsOf, flagsOf } from './modifiers.ts';
import { className, fullName, isName } from './names.ts';
import { statement } from './statements.ts';
import { aliases, appliedBases, templates, typesIn, virtualMembers } from './tags.ts';
import { builtinClass, documented, isVague, refined, typeOf } from './types.ts';

export const CLASS_KINDS = new Map<string, DeclKind>([
  ['class_declaration', 'class'],
  ['anonymous_class', 'class'],
  ['trait_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

/** The range of one of the elements of a declaration. The first has the modifiers. */
const rangeOfElement = ({ tree }: Context, node: Node, element: Node, index: number) => ({
  start: tree.start(index === 0 ? node : element),
  end: tree.end(tree.type(tree.nextNamed(element)) === 'property_hook_list' ? node : element),
});

/** Of a class or of a namespace. */
export function constants(x: Context, node: Node, isMember: boolean): void {
  const { b, tree } = x;
  const tags = x.docblocks.take(node);
  let [declared, annotations] = [NO_EXPR, [] as Draft['annotations']];
  tree.childrenOfType(node, 'const_element').forEach((element, index) => {
    const nameNode = tree.firstNamed(element);
    const value = tree.nextNamed(nameNode);
    const decl = b.declare({
      kind: 'constant',
      parent: x.place.owner,
      node: rangeOfElement(x, node, element, index),
      nameNode,
      body: value,
      space: Meaning.Constant,
      flags: flagsOf(x, node) | (isMember ? DeclFlag.Static : 0),
    });
    if (!isMember) decl.published = [Published.constant(qualify(x.namespace, decl.name))];
    x.within({ owner: decl.index }, () => {
      if (index === 0) {
        annotations = annotationsOf(x, node);
        declared = documented(x, typesIn(x, tags, 'var').get('') ?? NO_EXPR, typeOf(x, tree.field(node, 'type')));
      }
      const found = expression(x, value);
      Object.assign(decl, { type: declared || found, annotations });
      if (!declared) decl.flags |= DeclFlag.Inferred;
    });
  });
}

/** Adds those to `vague` whose assignments say more than their type. */
function properties(x: Context, node: Node, vague: Map<Draft, ExprId>): void {
  const { b, tree } = x;
  const tags = x.docblocks.take(node);
  const typeNode = tree.field(node, 'type');
  let [written, docs, annotations] = [NO_EXPR, new Map<string, ExprId>(), [] as Draft['annotations']];
  tree.childrenOfType(node, 'property_element').forEach((element, index) => {
    const [value, list] = [tree.field(element, 'default_value'), tree.child(node, 'property_hook_list')];
    const decl = b.declare({
      kind: 'field',
      parent: x.place.owner,
      node: rangeOfElement(x, node, element, index),
      nameNode: x.nameOf(tree.field(element, 'name')),
      body: value || list,
      space: Meaning.Property,
      flags: flagsOf(x, node) | (typeNode ? PhpFlag.Enforced : 0),
    });
    x.within({ owner: decl.index }, () => {
      if (index === 0)
        [written, docs, annotations] = [typeOf(x, typeNode), typesIn(x, tags, 'var'), annotationsOf(x, node, tags)];
      const doc = docs.get(decl.name) ?? docs.get('') ?? NO_EXPR;
      Object.assign(decl, { type: documented(x, doc, written), annotations });
      const initial = value ? expression(x, value) : x.nothing;
      if (!doc && isVague(x, typeNode)) vague.set(decl, initial);
      if (!decl.type) decl.flags |= DeclFlag.Inferred;
      hooks(x, list, decl);
    });
  });
}

function enumCase(x: Context, node: Node): void {
  const { b, tree } = x;
  const value = tree.field(node, 'value');
  const decl = b.declare({
    kind: 'enum-member',
    parent: x.place.owner,
    node,
    nameNode: tree.field(node, 'name'),
    body: value,
    space: Meaning.Constant,
    flags: DeclFlag.Exported | DeclFlag.Static,
  });
  decl.annotations = annotationsOf(x, node);
  expression(x, value);
}

/** `a as b` and `A::a insteadof B` each give the class a name for the method of one trait. */
function adaptation(x: Context, clause: Node, traits: readonly ExprId[]): void {
  const { b, tree } = x;
  const [source = 0, ...rest] = tree.children(clause).filter((each) => tree.type(each) !== 'visibility_modifier');
  const [owner, method = source] = tree.children(source);
  const from = owner ? className(x, owner, 'references') : b.add({ op: 'intersection', parts: [...traits] });
  const type = b.member(from, x.text(method));
  b.site(method, type, 'imports');
  const isAlias = tree.type(clause) === 'use_as_clause';
  if (!isAlias) for (const each of rest) className(x, each, 'references');
  const nameNode = isAlias ? rest[0] : method;
  if (!nameNode) return;
  const decl = b.declare({ kind: 'import', parent: x.place.owner, node: clause, nameNode, type });
  if (isAlias) b.site(nameNode, b.declaration(decl.index), 'imports', EdgeFlag.NewName);
}

/** A trait's method hides that of a parent, so traits come first. */
function inherit(x: Context, node: Node, scope: ClassScope, tags: readonly Tag[]): void {
  const { tree } = x;
  const { decl } = scope;
  const uses = tree.childrenOfType(tree.field(node, 'body'), 'use_declaration');
  const applied = appliedBases(x, [...tags, ...uses.flatMap((each) => x.docblocks.take(each))]);
  const listed = (clause: Node, kind: EdgeKind) =>
    tree
      .children(clause)
      .filter((each) => isName(tree.type(each)))
      .map((each) => {
        decl.published = [...decl.published, Published.heir(fullName(x, x.text(each)))];
        const type = className(x, each, kind);
        return applied.get(type) ?? type;
      });
  const parents = listed(tree.child(node, 'base_clause'), 'extends');
  const traits = uses.flatMap((each) => listed(each, 'extends'));
  if (traits.length > 0) decl.flags |= PhpFlag.UsesTraits;
  if (decl.kind === 'enum')
    parents.push(builtinClass(x, tree.child(node, 'primitive_type') ? 'BackedEnum' : 'UnitEnum'));
  decl.bases = [...traits, ...parents, ...listed(tree.child(node, 'class_interface_clause'), 'implements')];
  if (decl.kind === 'class' && parents.length > 0) {
    scope.parentName = x.text(tree.firstNamed(tree.child(node, 'base_clause')));
    scope.parent = parents[0]!;
  }
  for (const use of uses)
    for (const clause of tree.children(tree.child(use, 'use_list'))) adaptation(x, clause, traits);
}

function members(x: Context, body: Node, vague: Map<Draft, ExprId>): void {
  for (const node of x.tree.children(body)) {
    const type = x.tree.type(node);
    if (type === 'method_declaration') namedFunction(x, node);
    else if (type === 'property_declaration') properties(x, node, vague);
    else if (type === 'const_declaration') constants(x, node, true);
    else if (type === 'enum_case') enumCase(x, node);
    else if (type === 'ERROR') members(x, node, vague);
    else if (type !== 'use_declaration') statement(x, node);
  }
}

/** An anonymous class is no symbol, but its methods are, so that they can override. */
export function classDeclaration(x: Context, node: Node): Draft {
  const { b, tree } = x;
  const [nameNode, body] = [tree.field(node, 'name'), tree.field(node, 'body')];
  const tags = x.docblocks.take(node);
  const isTrait = tree.type(node) === 'trait_declaration';
  const decl = b.declare({
    kind: CLASS_KINDS.get(tree.type(node))!,
    parent: x.place.owner,
    node,
    nameNode,
    body,
    space: Meaning.AnyClass,
    flags: flagsOf(x, node) | (nameNode ? 0 : DeclFlag.Local) | (isTrait ? PhpFlag.Trait | DeclFlag.Abstract : 0),
  });
  if (nameNode) {
    PhpField.fullName.set(decl, qualify(x.namespace, decl.name));
    decl.published = [Published.class(PhpField.fullName.of(decl))];
  }
  const self = b.declaration(decl.index, Meaning.Type);
  const inClass: ClassScope = { decl, self, parentName: '', parent: NO_EXPR, assigned: new Map() };
  x.within({ owner: decl.index, inClass, frame: new Frame(), returns: undefined }, () => {
    templates(x, tags, decl);
    aliases(x, tags, decl);
    decl.annotations = annotationsOf(x, node, tags);
    inherit(x, node, inClass, tags);
    const vague = new Map<Draft, ExprId>();
    members(x, body, vague);
    // After the written members, which keep their ids if a tag repeats one.
    virtualMembers(x, tags, decl);
    for (const [field, initial] of vague) {
      const found = x.union([initial, ...(inClass.assigned.get(field.name) ?? [])]);
      field.type = refined(x, field.type, field, found === x.nothing ? NO_EXPR : found);
    }
  });
  return decl;
}
