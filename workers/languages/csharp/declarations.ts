// Namespaces, using directives and types.
import { NO_EXPR } from '../../../server/model/expr.ts';
import { DeclFlag, EdgeFlag, Space, type DeclKind } from '../../../server/model/kinds.ts';
import { CONSTRUCTOR, CsField, CsFlag, prefixesOf, Published, qualify, withArity } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { construct } from './calls.ts';
import { declareMember, flagsOf, member, parameters } from './members.ts';
import { hoist, statement } from './statements.ts';
import { attribute, attributes, type, typeName, typeParameters } from './types.ts';
import type { Context } from './context.ts';

const TYPE_KINDS: Record<string, DeclKind | undefined> = {
  class_declaration: 'class',
  record_declaration: 'class',
  struct_declaration: 'struct',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'type',
};

const dotted = (x: Context, node: Node): string => x.tree.text(node).replaceAll(/[\s@]|^global::/g, '');

function using(x: Context, node: Node): void {
  const { tree, b } = x;
  const [nameNode, target] = [tree.field(node, 'name'), tree.children(node).at(-1) ?? 0];
  const decl = b.declare({
    kind: nameNode ? 'import' : 'wildcard',
    parent: x.parent,
    node,
    nameNode,
    space: Space.Any,
  });
  if (tree.child(node, 'global')) decl.published = [Published.globalUsing];
  if (!nameNode) decl.name = '*';
  if (!nameNode && !tree.child(node, 'static')) {
    CsField.namespace.set(decl, dotted(x, target));
    b.site(target, b.add({ op: 'module', specifier: CsField.namespace.of(decl) }), 'imports', EdgeFlag.Implicit);
    return;
  }
  // What a directive names is looked up as if its neighbours were not there.
  const { scope } = x;
  x.scope = decl.index;
  const isName = /^(identifier|.*_name)$/.test(tree.type(target));
  decl.type = isName ? typeName(x, target, Space.Type | Space.Namespace, 'imports') : type(x, target);
  x.scope = scope;
  if (nameNode) b.site(nameNode, b.declaration(decl.index, Space.Any), 'imports', EdgeFlag.NewName);
  else decl.flags |= CsFlag.StaticUsing;
}

/** A namespace spans many files, so it is no symbol: it only scopes what is written in it. */
function namespace(x: Context, node: Node, members: () => void): void {
  const name = dotted(x, x.tree.field(node, 'name'));
  const decl = x.b.declare({ kind: 'namespace', parent: x.parent, node, name, flags: DeclFlag.Local, space: 0 });
  CsField.namespace.set(decl, qualify(x.namespace, name));
  decl.published = prefixesOf(CsField.namespace.of(decl)).map(Published.namespace);
  x.inside(decl, () => {
    x.scope = decl.index;
    x.namespace = CsField.namespace.of(decl);
    members();
  });
}

/** The parameters of a record are its properties. Those of another type are in scope throughout it. */
function primaryConstructor(x: Context, node: Node, list: Node, owner: Draft): void {
  const { tree, b } = x;
  const decl = b.declare({
    kind: 'constructor',
    parent: owner.index,
    node: list,
    name: CONSTRUCTOR,
    flags: DeclFlag.Exported | (tree.text(tree.child(node, 'base_list')).includes('(') ? CsFlag.Chained : 0),
  });
  const isRecord = tree.type(node) === 'record_declaration';
  decl.params = isRecord ? x.values.within(() => parameters(x, list)) : parameters(x, list);
  for (const [index, each] of isRecord ? x.tree.childrenOfType(list, 'parameter').entries() : []) {
    Object.assign(declareMember(x, 'field', each, each, tree.field(each, 'name')), {
      type: decl.params[index],
      flags: DeclFlag.Exported,
    });
  }
}

function typeDeclaration(x: Context, node: Node, written: DeclKind): void {
  const { tree, b } = x;
  const kind = tree.child(node, 'struct') ? 'struct' : written;
  const [nameNode, body, list] = [
    tree.field(node, 'name'),
    tree.field(node, 'body'),
    tree.child(node, 'parameter_list'),
  ];
  const flags = flagsOf(x, node);
  const decl = b.declare({
    kind,
    parent: x.parent,
    node,
    nameNode,
    name: x.nameOf(nameNode),
    body,
    flags,
    space: Space.Type,
  });
  const isNested = b.decls[x.parent]!.kind !== 'namespace' && b.decls[x.parent]!.kind !== 'module';
  x.inside(decl, () => {
    const readConstraints = typeParameters(x, node, decl);
    const arity = decl.typeParams.length;
    decl.discriminator = arity > 0 ? `<${','.repeat(arity - 1)}>` : '';
    decl.merges = (flags & CsFlag.Partial) !== 0;
    CsField.namespace.set(decl, x.namespace);
    if (!isNested) decl.published = [Published.type(x.namespace, withArity(decl.name, arity))];
    // The bases are named from outside the type, whose members they decide.
    const bases = tree.children(tree.child(node, 'base_list')).filter((each) => tree.type(each) !== 'argument_list');
    const baseTypes = bases.map((each) =>
      type(x, tree.type(each).startsWith('primary') ? tree.firstNamed(each) : each, 'extends'),
    );
    readConstraints();
    if (kind !== 'enum') decl.bases = baseTypes;
    x.scope = decl.index;
    x.self = b.declaration(decl.index, Space.Type);
    x.base = baseTypes[0] ?? NO_EXPR;
    decl.annotations = attributes(x, node);
    if (kind === 'type') {
      const signature = x.anonymous('function', node);
      signature.params = parameters(x, list);
      signature.type = type(x, tree.field(node, 'type'));
      decl.type = b.declaration(signature.index);
      return;
    }
    if (list) primaryConstructor(x, node, list, decl);
    const passed =
      tree.child(bases[0] ?? 0, 'argument_list') || tree.child(tree.child(node, 'base_list'), 'argument_list');
    if (passed) construct(x, tree.first(passed), x.base, passed);
    declarations(x, body);
  });
}

export function declarations(x: Context, list: Node, nodes = x.tree.children(list)): void {
  const { tree } = x;
  hoist(
    x,
    nodes.map((node) => (tree.type(node) === 'global_statement' ? tree.firstNamed(node) : node)),
  );
  for (const [index, node] of nodes.entries()) {
    const form = tree.type(node);
    if (form === 'file_scoped_namespace_declaration' && x.namespace === '') {
      return namespace(x, node, () => declarations(x, list, nodes.slice(index + 1)));
    }
    if (TYPE_KINDS[form]) typeDeclaration(x, node, TYPE_KINDS[form]);
    else if (form === 'using_directive') using(x, node);
    else if (form === 'namespace_declaration') namespace(x, node, () => declarations(x, tree.field(node, 'body')));
    else if (form === 'global_attribute')
      for (const each of x.tree.childrenOfType(node, 'attribute')) attribute(x, each);
    else if (form === 'ERROR' || form === 'declaration_list') declarations(x, node);
    else if (!member(x, node)) statement(x, node);
  }
}
