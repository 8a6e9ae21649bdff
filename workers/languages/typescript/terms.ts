// What the TypeScript extractor and the TypeScript rules agree on, beyond the shared model.
import { CallFlag, DeclFlag } from '../../../server/model/kinds.ts';
import { EXPRESSION, textAt } from '../../../server/model/declaration.ts';

export const TsFlag = {
  /** Exported under its own name. */
  Public: DeclFlag.Language,
  /** No look-up finds it: the implementation behind overloads, or `declare module 'x'`. */
  Hidden: DeclFlag.Language << 1,
  /** Declared by an assignment to the exports, so its name is not in scope in its own file. */
  Unscoped: DeclFlag.Language << 2,
  /** A function whose variable has an annotation. */
  Annotated: DeclFlag.Language << 3,
  /** The block of `declare global`. */
  Global: DeclFlag.Language << 4,
  /** Written with `declare`. */
  Ambient: DeclFlag.Language << 5,
  /** The shape of an object literal, not of an object type. */
  Literal: DeclFlag.Language << 6,
  /** A member of a literal that a later spread may replace. */
  Replaceable: DeclFlag.Language << 7,
} as const;

export const TsField = {
  /** Of a function: the annotation of its variable. */
  annotation: EXPRESSION,
  /** Of a function type: its `this`. */
  self: EXPRESSION,
  /** Of a class, the tuple of its interfaces. Of a literal's method, the member that it fills. */
  implemented: EXPRESSION,
  /** Of an index signature. */
  key: EXPRESSION,
};

export const TsCallFlag = {
  /** Any number of arguments will do. */
  Lenient: CallFlag.Language,
} as const;

/** The name of the export that `export =` and `module.exports =` make. */
export const EXPORT_ASSIGNMENT = 'export=';

/** In the text of a string type: the empty string, and the open parts of a template. */
export const EMPTY_TEXT = '\u0000';
export const ANY_TEXT = '\u0001';
export const ANY_NUMBER = '\u0002';

/** The name of the wildcard that `/// <reference path>` makes in a declaration file. */
export const REFERENCE = '///';

/** Stands before the name of a package that `require()` or `import()` loads, since `exports` may tell them apart. */
export const Loader = { Require: '\u0001', Import: '\u0002' } as const;

/** The name of an index signature, and of a member with a computed key. */
export const INDEX_MEMBER = '[]';

/** The keys under which declarations are published. */
export const Published = {
  global: (name: string) => `global ${name}`,
  export: (name: string) => `export ${name}`,
  /** `declare module 'specifier'`, and an export inside one. */
  module: (specifier: string) => `module ${specifier}`,
  augmentation: (name: string) => `augment ${name}`,
  /** By a notice in each Vue file. */
  component: 'component',
};

/** The parameters of the function that a single-file component is. */
export enum ComponentPart {
  Props,
  Events,
  Exposed,
}

export const camelCase = (name: string): string =>
  name.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Operators of Angular's templates. */
export const AngularOp = {
  /** The directives that a part of a tag selects. The text has that part's key, the tag's name and its attributes. */
  Directive: 'template:directive',
  /** [directives]: their input or output whose key is the text. */
  Port: 'template:port',
} as const;

export const AngularKey = {
  selector: (key: string) => `selector ${key}`,
  input: (name: string) => `input ${name}`,
  output: (name: string) => `output ${name}`,
};

/** Of the notice of a directive. */
export const AngularField = { selector: textAt(0) };

/** The choices of a selector, less what they rule out. `key` is the part that each is found by. */
export function selectorsOf(text: string): { key: string; tag: string; attributes: string[] }[] {
  return text
    .replaceAll(/:not\([^)]*\)|["'\s]/g, '')
    .split(',')
    .map((choice) => {
      const tag = /^[\w-]*/.exec(choice)![0];
      const attributes = Array.from(choice.matchAll(/\[([^[\]]+)\]/g), ([, attribute]) => attribute!);
      const own = attributes.findLast((each) => !each.includes('='));
      return { key: own === undefined || tag.includes('-') ? tag : `[${own}]`, tag, attributes };
    });
}
