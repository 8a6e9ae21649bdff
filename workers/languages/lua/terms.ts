// What Lua's extractor and its rules share.
import { EXPRESSION } from '../../../server/model/declaration.ts';
import { CallFlag, DeclFlag, Space } from '../../../server/model/kinds.ts';

export enum LuaFlag {
  /** It is in the table that its parent stands for. */
  Member = DeclFlag.Language,
  /** It is put into a table that its file does not make, which `LuaField.owner` gives. */
  Patch = DeclFlag.Language << 1,
  Global = DeclFlag.Language << 2,
  /** A class that `@class` names. Others of that name are parts of it. */
  Named = DeclFlag.Language << 3,
  /** A function that gives a table its first parameter for a metatable, and so makes objects of any subclass. */
  MakesSelf = DeclFlag.Language << 4,
  /** A field that is assigned in a function, and may be one that a base has. */
  Assigned = DeclFlag.Language << 5,
  /** What its module returns. */
  Returned = DeclFlag.Language << 6,
  /** A field that only an annotation declares. */
  Annotated = DeclFlag.Language << 7,
}

export enum LuaCall {
  /** Written with a colon, so the receiver is its first argument. */
  Colon = CallFlag.Language,
}

export const LuaField = {
  /** Of a patch. */
  owner: EXPRESSION,
  /** Of a class and of the variable that is its table: the other of the two. */
  twin: EXPRESSION,
  /** Of a block, which marks a place that expects its type: the table that is given there. */
  given: EXPRESSION,
};

export enum Op {
  /** The table that the declaration in its argument stands for. */
  Table = 'table',
  /** What the module in its argument returns. */
  Required = 'required',
  /** Where a table with this metatable looks for what it lacks. */
  Index = 'index',
  /** The same, for the value of its `__index`. */
  Fallback = 'fallback',
  /** The result of a call at the position in its text. */
  Result = 'result',
  /** The parameter of a function type at the position in its text. */
  Parameter = 'parameter',
  Item = 'item',
  Key = 'key',
  /** The variable at the position in its text, of a loop over the iterator in its argument. */
  Step = 'step',
  /** The member that the patch in its argument takes the place of. */
  Replaced = 'replaced',
}

/** The space of a key that declares a member itself, and so can be a use only of what an annotation declares. */
export const OWN_KEY = Space.Tag;

/** The type constructor `table<K, V>`, of which a list is one. */
export const MAP = 'map';
/** A primitive whose value is the name of a parameter of `@generic`. */
export const GENERIC = 'generic';
/** The same, for a string argument that names a class. */
export const CAPTURE = 'capture';

export const Key = {
  global: (name: string) => `=${name}`,
  type: (name: string) => `@${name}`,
  patch: (name: string) => `.${name}`,
};

/** Neovim's options and variables, and the loader's tables. They hold whatever is put there. */
export const STORES = /^(vim\.([gbwtv]|[bwg]?o|opt\w*|env)|package\.\w+|ngx\.(var|ctx|header|shared))(\.|$)/;

export const isMetamethod = (name: string): boolean =>
  /^__(index|newindex|call|tostring|len|i?pairs|gc|close|mode|name|metatable|eq|lt|le|concat|unm|add|sub|mul|i?div|mod|pow|b(and|or|xor|not)|sh[lr])$/.test(
    name,
  );
