// Traits and impls. A trait's last type parameter is its `Self`. An impl is a `block` whose `extra`
// is its type and whose `type` is its trait.
import { DeclFlag, isTypeKind, Space } from '../../../server/model/kinds.ts';
import { DeclField } from '../../../server/model/declaration.ts';
import { IMPLEMENTS, Published } from './terms.ts';
import type { Draft } from '../../facts/builder.ts';
import type { Node } from '../../syntax/tree.ts';
import { declareItem, itemsIn, type Item } from './attributes.ts';
import type { Context } from './context.ts';
import { ownType } from './items.ts';
import { headName } from './paths.ts';
import { statement } from './statements.ts';
import { addTypeParameter, boundsIn, generics, typeOf } from './types.ts';

/** Traits whose methods are run by operators, formatting and the standard library, with no site. */
const IMPLICIT_TRAITS = new RegExp(
  '^(Drop|Deref(Mut)?|Index(Mut)?|Display|Debug|(Lower|Upper)(Hex|Exp)|Binary|Octal|Pointer|Default|Clone|Hash|(Partial)?(Eq|Ord)|(Try)?From|From(Str|Iterator)|' +
    '(Into|DoubleEnded)?Iterator|Future|Error|Not|Neg|(Add|Sub|Mul|Div|Rem|Sh[lr]|Bit(And|Or|Xor))(Assign)?)$',
);

/** Reads the items of a trait or impl, and returns those that are its members. */
function members(x: Context, owner: Draft, body: Node): Draft[] {
  const first = x.b.decls.length;
  for (const item of itemsIn(x, body)) statement(x, item);
  return x.b.decls.slice(first).filter(({ parentIndex, name }) => parentIndex === owner.index && name !== '');
}

export function traitItem(x: Context, item: Item): void {
  const { node } = item;
  const decl = declareItem(x, item, { kind: 'interface', space: Space.Type });
  x.inside(decl, () => {
    generics(x, decl, node, () => {
      const [, bounds] = addTypeParameter(x, decl, node, 'Self');
      bounds.push(ownType(x, decl));
    });
    decl.bases = boundsIn(x, x.tree.field(node, 'bounds'), 'extends');
    for (const member of members(x, decl, x.tree.field(node, 'body'))) {
      member.flags |= DeclFlag.Virtual | (decl.flags & DeclFlag.Exported);
      member.published = [Published.traitMember(member.name)];
    }
  });
}

export function implItem(x: Context, item: Item): void {
  const { tree, b } = x;
  const { node } = item;
  const [type, trait] = [tree.field(node, 'type'), tree.field(node, 'trait')];
  const block = declareItem(x, item, { kind: 'block', space: 0 });
  const traitName = headName(x, trait);
  block.qualifier = headName(x, type);
  ({ start: block.nameStart, end: block.nameEnd } = x.range(trait || type));
  x.inside(block, () => {
    const first = b.sites.length;
    generics(x, block, node, () => {
      DeclField.owner.set(block, typeOf(x, type));
      const { bounds } = x.typeNames.get(tree.text(type)) ?? {};
      x.typeNames.set('Self', { expr: b.add({ op: 'same', of: DeclField.owner.of(block) }), bounds });
    });
    const beforeTrait = b.sites.length;
    block.type = typeOf(x, trait);
    const traitSite = b.sites.slice(beforeTrait).find(({ name }) => name === traitName);
    x.impls.push({ block, header: b.sites.slice(first), trait: traitSite });

    // An impl for `&T` only passes calls on to `T`, where look-ups find them anyway.
    if (!x.typeNames.getOwn(block.qualifier)) block.published = [Published.impl(block.qualifier)];
    else if (tree.type(type) === 'type_identifier') block.published = [Published.blanket(traitName)];

    const isImplicit = IMPLICIT_TRAITS.test(traitName);
    if (isImplicit) block.published = [...block.published, Published.implicit(traitName)];
    const flags = trait ? DeclFlag.Exported | (isImplicit ? DeclFlag.Implicit : 0) : 0;
    const hasMacro = (each: Node) =>
      [each, tree.firstNamed(each)].some((part) => tree.type(part) === 'macro_invocation');
    if (trait && !tree.child(node, '!') && !tree.children(tree.field(node, 'body')).some(hasMacro))
      x.demand(trait, IMPLEMENTS, b.declaration(block.index));
    const discriminator = `(${tree.text(trait || type).replace(/\s+/g, '')})`;
    for (const member of members(x, block, tree.field(node, 'body'))) {
      member.flags |= flags;
      member.discriminator = discriminator;
    }
  });
}

/** An impl is no symbol, so its header belongs to its type, if that is declared beside it. */
export function creditImplsToTypes({ b, impls }: Context): void {
  const types = new Map(
    b.decls.filter(({ kind }) => isTypeKind(kind)).map((each) => [`${each.parentIndex} ${each.name}`, each]),
  );
  for (const { block, header, trait } of impls) {
    const type = types.get(`${block.parentIndex} ${block.qualifier}`);
    if (!type) continue;
    for (const site of header) site.owner = type.index;
    if (trait) trait.kind = 'implements';
  }
}
