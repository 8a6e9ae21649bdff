// What test runners and frameworks load and call with no mention in the code.

/** Set-up that a runner loads for every test in and below its directory. */
export const SHARED_SETUP = /^(conftest\.py|setupTests\.\w+|(jest|vitest)[.-]setup\.\w+)$/;
/** Files whose initializers all run, `TestMain` too, before any test in their directory. */
export const LOADED_BY_DIRECTORY = /\.go$/;

const LOADED_BY_RUNNER = [
  /(^|\/)(vitest|vite|jest|babel|playwright|cypress|karma|webpack|ava|wdio)[\w.-]*\.(config|conf|workspace)[\w.-]*\.\w+$/,
  /(^|\/)\.(mocharc|babelrc)\.\w+$/,
  /(^|\/)__mocks__\//,
  /(^|\/)(\w*settings|settings\/\w+|sitecustomize|runtests|manage|noxfile)\.py$/,
  /(^|\/)(migrations?|alembic)\//i,
  /(^|\/)build\.rs$/,
];

/** Whether a source file may run before or during any test. */
export const isLoadedByRunner = (path: string): boolean => LOADED_BY_RUNNER.some((pattern) => pattern.test(path));

/** What a test calls to get the URL of a route from its name. */
export const REQUEST_HELPERS: ReadonlySet<string> = new Set(['reverse', 'reverse_lazy', 'url_for', 'url_path_for']);
