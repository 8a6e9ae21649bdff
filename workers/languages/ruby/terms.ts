// What Ruby's extractor and its rules share.
import { words } from '../../../server/model/collections.ts';
import { EXPRESSION, textAt } from '../../../server/model/declaration.ts';
import { DeclFlag, ParameterFlag, Space } from '../../../server/model/kinds.ts';

/** Which objects a method of a class or a module is for. A path with its side, such as `Shop::Order#`, is a *holder*. */
export enum Side {
  Instance = '#',
  Class = '.',
  /** The classes that include a module, as in `included do` and `class_methods do`. */
  Includer = '^',
}

export enum RbFlag {
  /** With `Static`, for `Side.Includer`. */
  ForIncluder = DeclFlag.Language,
  /** It is written with `class` or `module`, so constants are looked up in it. */
  Lexical = DeclFlag.Language << 1,
  /** A mixin that comes before its owner's own methods. */
  Prepended = DeclFlag.Language << 2,
  /** A method that runs its block with another `self`. */
  Rebinds = DeclFlag.Language << 3,
  /** A method that calls `super` or reads the attribute of its name, and so stands in front of another. */
  Wraps = DeclFlag.Language << 4,
  /** A group of examples. */
  Group = DeclFlag.Language << 5,
  /** A group that others take in by its title. */
  Shared = DeclFlag.Language << 6,
  /** A field that can be assigned to with a setter or a key. */
  Writable = DeclFlag.Language << 7,
  /** A class method of a model that gives a query. */
  Scope = DeclFlag.Language << 8,
  /** An association or a column, which queries name by a key. */
  Stored = DeclFlag.Language << 9,
  /** A class's attribute that its instances have too. */
  BothSides = DeclFlag.Language << 10,
}

export const sideOf = (flags: number): Side =>
  flags & RbFlag.ForIncluder ? Side.Includer : flags & DeclFlag.Static ? Side.Class : Side.Instance;

export const flagsOf = (side: Side): number =>
  side === Side.Instance ? 0 : DeclFlag.Static | (side === Side.Includer ? RbFlag.ForIncluder : 0);

export enum RbParameter {
  Keyword = ParameterFlag.Language,
}

/** The spaces of constants. All give the class itself, and never its instances. */
export enum Lookup {
  Plain = Space.Namespace,
  /** In an `include`, while the ancestors of its class are being worked out. */
  Mixin = Space.Namespace | Space.Type,
  /** In the head of the class that is the scope, which does not exist yet. */
  Head = Space.Namespace | Space.Type | Space.Tag,
}

export const RbField = {
  /** Of a class, a module or a constant: its whole name, or '' if that depends on a look-up. Of a table: its name. */
  path: textAt(0),
  /** Of one of those, what stands before its `::`. Of a block or a mixin, whose it is. Of a group, what it describes. */
  owner: EXPRESSION,
};

export enum Op {
  /** Of the declaration in its argument, on the side in its text. With no argument it is not known. */
  Self = 'self',
  /** `self` in a block: the first argument, unless the method in the second rebinds it. */
  BlockSelf = 'block self',
  /** The receiver of `send`, which reaches private methods. */
  Sent = 'sent',
  /** What `::Name` is a member of. */
  Root = 'root',
  /** The method that the one in its text overrides, for the `self` in its argument. */
  Super = 'super',
  Instance = 'instance',
  Item = 'item',
  /** The list that `map` makes of its first argument, with items of the second. */
  Mapped = 'mapped',
  /** The attribute in its text, of the model that its argument makes or queries. */
  Attribute = 'attribute',
  /** The class of a model or a controller, by the name in its text, from the scope in its argument. */
  Conventional = 'conventional',
  SharedGroup = 'shared group',
  Factory = 'factory',
  /** What the factory in its argument makes. */
  Made = 'made',
}

/** The type constructors. */
export enum Form {
  List = 'list',
  Query = 'query',
}

export const MAPPER = 'ActionDispatch::Routing::Mapper';
export const NIL = 'NilClass';
/** The name under which `RSpec.configure` mixes modules into every group. */
export const EVERY_GROUP = 'RSpec::Core::ExampleGroup';

export const Key = {
  constant: (path: string) => `::${path}`,
  /** A constant whose path depends on a look-up. */
  unplaced: (name: string) => `~${name}`,
  /** Something is declared under this path, which may have no declaration of its own. */
  within: (path: string) => `/${path}`,
  method: (name: string) => `#${name}`,
  /** A macro that is not known was given this symbol, and may define it. */
  mentioned: (name: string) => `:${name}`,
  /** By the last name of the class that takes it in. */
  mixin: (owner: string) => `<${owner}`,
  /** By the last name of what is inherited or mixed in. */
  heir: (base: string) => `>${base}`,
  /** A module of this last name is mixed into something that is not known. */
  loose: (name: string) => `?${name}`,
  shared: (title: string) => `shared ${title}`,
  factory: (name: string) => `factory ${name}`,
  /** By the singular of its name. */
  table: (name: string) => `table ${name}`,
  /** A model's own choice of a table, by its last name. */
  tableName: (owner: string) => `table of ${owner}`,
};

export const lastName = (path: string): string => path.slice(path.lastIndexOf(':') + 1);

/** The methods of lists and queries whose block takes an item first. */
export const ITERATORS = words(`each map collect flat_map collect_concat select select! filter filter_map reject reject!
  detect find find_all find_index index find_each any? all? none? one? count sum min_by max_by sort_by sort_by! group_by
  partition index_by index_with each_with_index each_with_object reverse_each take_while drop_while delete_if keep_if
  uniq uniq! to_h map! collect! tally_by chunk`);
