// What can be said of a framework or a test runner. It is matched by spelling, whichever package is imported.
import type { Annotation } from '../../model/declaration.ts';
import type { Registration } from './routes.ts';
import type { Spelling } from './syntax.ts';

/** Names with spaces between them, in which `*` stands for any text; or regular expressions. */
export type Pattern = string | RegExp | readonly RegExp[];

export type Role =
  | 'entryNames' // Functions that it calls by name.
  | 'hooks' // Methods that it calls on the objects that it is given.
  | 'annotations' // Those that make an entry point, by their whole spelling or its last segment.
  | 'pathAnnotations' // Those that give a path and no verb; on a class, a prefix.
  | 'getAnnotations' // Of those, the ones whose verb is GET unless others are listed.
  | 'anyVerb' // Calls such as `Handle('/a', handler)` and `Handle('GET /a', handler)`.
  | 'verbFirst' // `Method('GET', '/a', handler)`
  | 'pathFirst' // `path('a', handler)`, or with a chain of verbs for the handler.
  | 'builders' // `route({ url, handler })`, and `route(verbs)` on what has a path.
  | 'targets' // `get().to(handler)`
  | 'middleware' // `use('/a', inlineHandler)`
  | 'handlerFirst' // Verbs that take their handler before the middleware.
  | 'prefixes' // `scope('/a')`, whose result stands for the prefix.
  | 'groups' // `Group('/a', ...middleware)`, likewise.
  | 'nests' // `Route('/a', callback)`, whose callback registers under the prefix.
  | 'prefixKeywords' // `Router(prefix='/a')`
  | 'routers' // Receivers on which a verb registers a route even when its path is computed.
  | 'events' // `on('close', handler)`
  | 'commands' // `command('serve', handler)`
  | 'actions' // `command('serve').action(handler)`
  | 'passive' // Annotations that register nothing, so that what has them can still be unused.
  | 'reflections' // The text around a type's name, which is written `#`, where its subtypes may be looked for.
  | 'subtypeHooks' // The methods of a base that are told of each subtype.
  | 'labels' // Properties that are set on a function for it to read.
  | 'subscribers' // Annotations of what is given the messages that it names there or takes.
  | 'handlerBases' // Bases of a class that is given the messages of their first type argument.
  | 'subscriptions' // The text before a function that a call ties to the signals and senders that it names too.
  | 'configs' // The paths of source files whose dotted paths it loads.
  | 'ownDirectory' // What a file calls the directory that it is in.
  | 'pathJoins' // Calls that make one path of their arguments.
  | 'inspectors' // Calls that look at their arguments and run none of their methods.
  | 'queries' // Methods whose keywords are fields of a model.
  | 'writingQueries' // Of those, the ones that set the fields.
  | 'fieldPaths' // Methods and expressions whose strings, and expressions within, name fields of a model.
  | 'firstFieldPath' // Of those, the ones in which only the first argument does.
  | 'fieldLists' // Keywords and attributes of classes whose values list fields.
  | 'joins' // Methods after which a query's keywords are about another model.
  | 'columns' // What the value of a model's field calls.
  | 'relations' // Of those, the ones that take another model.
  | 'modelMembers' // What every model inherits.
  | 'ormPackages' // The packages that the roles from `queries` on must resolve to.
  | 'renderers' // Calls that take the name of a template, and then its model or its variables.
  | 'templateNames' // Attributes of a view that name its template.
  | 'templateFunctions' // Annotations that offer a function to templates.
  | 'templatePackages' // The packages that those must resolve to.
  | 'injections' // Annotations under which a container calls a method or a constructor.
  | 'urlHelpers' // What a test calls to get the URL of a route from its name.
  | 'settings' // The lines of a manifest that configure it.
  | 'setUp' // The names of files that it loads for every test in and below their directory.
  | 'loads'; // The paths of files that it may run before or during any test.

/** Each extractor says what it matches these against: a callee, an annotation or a macro. */
export type TestRole =
  | 'cases'
  | 'suites'
  | 'fixtures'
  | 'assertions'
  | 'failures' // The methods of a test's handle that report a failure.
  | 'provided' // The fixtures that come with the runner.
  | 'classHooks' // Names, never patterns, of what runs around each test of a class,
  | 'moduleHooks'; // and of a module.

/** What a framework finds with nothing in the repository to name it. Each part that is given must hold. */
export interface Convention {
  /** The repository imports one of these packages, or a manifest above the file lists it. No patterns. */
  packages?: string;
  files?: RegExp;
  /** The last name of an annotation that the symbol has. */
  annotated?: Pattern;
  /** The last name of a package's type that the symbol inherits from, at any distance. */
  bases?: Pattern;
  /** The name that the symbol is exported or declared by. `default` is what a file goes by. */
  names?: Pattern;
  /** The members of the symbol that the framework finds too. */
  members?: Pattern;
}

/** An argument that stands for many files. */
export interface Loader {
  /** The text before it, from the start of a word. No capturing groups. */
  after: RegExp;
  /** A text that the file must hold too. */
  beside?: string;
  /** A `listing` only reads a directory or a glob. A `specifier` and a `dotted` name are of one module, and are computed. */
  takes: 'globs' | 'directory' | 'listing' | 'specifier' | 'dotted';
}

export interface Framework extends Partial<Record<Role, Pattern>> {
  loaders?: readonly Loader[];
  conventions?: readonly Convention[];
  /** The manifests that offer files to other programs, and the paths that those may have. Paths are from the manifest. */
  offers?: { manifest: string; files(text: string): RegExp[] };
  /** What surrounds the verb or the path in an annotation's name, as in `GetMapping`. */
  affixes?: RegExp;
  /** Finds the handlers of a file that no call registers. */
  registrations?(file: Spelling): Registration[];
  /** The route that an export serves by the path of its file. */
  fileRoutes?(path: string): ((exportedAs: string) => Annotation | undefined) | undefined;
  /** Rewrites the whole path of an annotated method, whose own part is `path`. */
  rewriteRoute?(route: string, method: { path: string; name: string; owner: string }): string;
  /** The names that these packages or headers bring into scope without a qualifier. */
  exports?: readonly { from: Pattern; names: Pattern }[];
  tests?: { language: string } & Partial<Record<TestRole, Pattern>>;
  /** A word of the runner's command, the files that are its own, and its arguments if those are not the files. */
  runner?: { command: Pattern; runs: RegExp; select?(files: string[]): string[] };
}
