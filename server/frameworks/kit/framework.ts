// What can be said of a framework or a test runner. It is matched by spelling, whichever package is imported.
import type { Annotation } from '../../model/declaration.ts';
import type { Rule, Serving, Setting } from './declaring.ts';
import type { Registration } from './routes.ts';
import type { Runner, Selection } from './runners.ts';
import type { Suite } from './suites.ts';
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
  | 'mounts' // `Mount('/a', router)`, or with the prefix as an option.
  | 'replacingMounts' // Those whose prefix stands in place of the router's own.
  | 'subrouters' // What makes a router that serves nothing until it is mounted.
  | 'subtrees' // A prefix whose handler serves every path below it.
  | 'statics' // `Static('/a', directory)`
  | 'verbLists' // `Methods('GET')`, after the call that registers.
  | 'getByDefault' // Calls that register for GET unless other verbs are listed.
  | 'plainViews' // The bases of handler classes that serve no verb themselves.
  | 'invokedAs' // The method that serves the route of a class in which no method has one.
  | 'binders' // `handler.bind(this)`, which stands for its receiver.
  | 'importers' // What gives the value of a module from its path.
  | 'transparent' // What stands for its first argument.
  | 'computing' // Of those, the ones that call it.
  | 'clientAnnotations' // Those under which the routes of a type are requests.
  | 'versionAnnotations' // Those that give a route its version.
  | 'clientNames' // Receivers whose verbs are likely to be requests.
  | 'sketched' // Calls and annotations that matter to routes or requests whatever their arguments look like.
  | 'standardPackages' // Those of its packages that come with the language.
  | 'testHosts' // The hosts that its test client makes up.
  | 'manifests' // The names of the files that mark the directory of a service.
  | 'routers' // Receivers on which a verb registers a route even when its path is computed.
  | 'events' // `on('close', handler)`
  | 'commands' // `command('serve', handler)`
  | 'actions' // `command('serve').action(handler)`
  | 'passive' // Annotations that register nothing, so that what has them can still be unused.
  | 'reflections' // The text around a type's name, which is written `#`, where its subtypes may be looked for.
  | 'markerBases' // Standard bases that use no member of a subtype.
  | 'subtypeHooks' // The methods of a base that are told of each subtype.
  | 'enumerators' // The members of an enum that give its cases with no word of their names.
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
  | 'managerMembers' // What every manager and query set inherits, beyond the model of the library.
  | 'ormPackages' // The packages that the roles from `queries` on must resolve to.
  | 'renderers' // Calls that take the name of a template, and then its model or its variables.
  | 'templateNames' // Attributes of a view that name its template.
  | 'templateFunctions' // Annotations that offer a function to templates.
  | 'templatePackages' // The packages that those must resolve to.
  | 'injections' // Annotations under which a container calls a method or a constructor.
  | 'urlHelpers' // What a test calls to get the URL of a route from its name.
  | 'redirects' // What takes the name of a route, or a path, and sends the client there.
  | 'settings' // The lines of a manifest that configure it.
  | 'partialMatchers' // Those that allow a range of values. `name()` is one that is given nothing.
  | 'vagueMatchers' // Those that allow almost any.
  | 'conditions' // Assertions that are as strict as the condition that they are given.
  | 'wildcards' // What stands for many values within an expected one.
  | 'testMethods' // The methods that it runs in a class of tests, wherever they are inherited from.
  | 'setUp' // The names of files that it loads for every test in and below their directory.
  | 'loads'; // The paths of files that it may run before or during any test.

/** Each extractor says what it matches these against: a callee, an annotation or a macro. */
export type TestRole =
  | 'cases'
  | 'suites'
  | 'fixtures'
  | 'assertions'
  | 'failures' // The methods of a test's handle that report a failure.
  | 'skips' // The last names of the annotations that keep a test from running, or from failing.
  | 'skipOptions' // The options of an annotation that do, as `name=value`.
  | 'skipCalls' // The calls that do, with their receivers.
  | 'skipNames' // The names of tests that do not run.
  | 'requests' // Calls whose strings name fixtures.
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
  /** The text that comes before its name, such as a directive in a comment. */
  after?: RegExp;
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

/** How a library sends requests. */
export interface Client {
  /** By a pattern of names: where the method and the URL are among the arguments. -1 is for a method given otherwise. */
  calls?: Readonly<Record<string, readonly [method: number, url: number]>>;
  /** Whether `get(url)` and its like send one. */
  hasVerbs?: boolean;
  /** Whether the client itself can be called with a URL, unless the callee is one of its `makers`. */
  isCallable?: boolean;
  makers?: string;
  /** The options, and the calls, that give a base URL. */
  bases?: string;
  /** The calls and receivers that are its own with no import to say so. */
  globals?: string;
  /** Whether a URL may lack a host, as in a browser. */
  isRelative?: boolean;
  /** Whether a function that gives the URL may stand in its place. */
  takesFunctions?: boolean;
  /** Whether it reads through a function of the project's, which may put a base before the URL. */
  isIndirect?: boolean;
  /** Whether only tests use it. Elsewhere, such a call registers a route. */
  isForTests?: boolean;
  /** Whether the verb is another call of the same chain. */
  isFluent?: boolean;
}

export interface Framework extends Partial<Record<Role, Pattern>> {
  loaders?: readonly Loader[];
  /** Routes and requests are read only in these languages. */
  languages?: Pattern;
  /** A callee from one of these is known to be its own. Any other has to look the part. */
  packages?: Pattern;
  serves?: Serving;
  /** Whether the name in the route annotation of a class goes before those of its methods. */
  prefixesNames?: boolean;
  client?: Client;
  /** By a pattern of names: the calls that declare routes in a way that no role describes. */
  declares?: Readonly<Record<string, Rule>>;
  /** Reads what holds for all routes of a service from its files, whose paths start at its directory. */
  configuration?(read: (path: string) => string | undefined): Setting | undefined;
  /** Its first group is the JSON name that the declaration of a field states. */
  wireName?: RegExp;
  conventions?: readonly Convention[];
  /** The manifests that offer files to other programs, and the paths that those may have. Paths are from the manifest. */
  offers?: { manifest: string; files(text: string, hasSourceIn: (dir: string) => boolean): RegExp[] };
  /** What surrounds the verb or the path in an annotation's name, as in `GetMapping`. */
  affixes?: RegExp;
  /** Finds the handlers of a file that no call registers. */
  registrations?(file: Spelling): Registration[];
  /** The route that an export serves by the path of its file. `uses` asks whether its service depends on a package. */
  fileRoutes?(
    path: string,
    uses: (name: string) => boolean,
  ): ((exportedAs: string) => Annotation | undefined) | undefined;
  /** Rewrites the whole path of an annotated method, whose own part is `path`. */
  rewriteRoute?(route: string, method: { path: string; name: string; owner: string }): string;
  /** The names that these packages or headers bring into scope without a qualifier. */
  exports?: readonly { from: Pattern; names: Pattern }[];
  tests?: { language: string } & Partial<Record<TestRole, Pattern>>;
  runner?: Runner;
  suite?: Suite;
  /** For a command that runs a script of a manifest: the script, and what must precede further arguments. */
  script?(selection: Selection): { text: string; separator: string[] } | undefined;
}
