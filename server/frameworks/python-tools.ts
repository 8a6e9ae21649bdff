import type { Framework } from './kit/framework.ts';

/** Sphinx, Gunicorn, Invoke and Locust, whose configs are modules; and what the standard library has of decorators. */
export const pythonTools: Framework = {
  passive:
    'staticmethod classmethod property setter getter deleter abstractmethod overload override final dataclass total_ordering cache lru_cache wraps contextmanager asynccontextmanager',
  conventions: [{ files: /(^|\/)(docs?\/(\w+\/)?conf|gunicorn[\w.]*|fabfile|locustfile|noxfile)\.py$/ }],
  reflections: /#\.__subclasses__|issubclass\(\w+, #/,
  markerBases: 'ABC Generic Protocol',
  subtypeHooks: '__init_subclass__',
  loaders: [
    {
      after:
        /(?:import_module|import_string|__import__|spec_from_file_location|load_module)\((?!\s*["'][\w.]*["']\s*[,)])/,
      takes: 'dotted',
    },
    { after: /(?:iter_modules|walk_packages|listdir|scandir)\(/, takes: 'listing' },
  ],
  ownDirectory: '__file__ __path__ __name__ __package__',
  pathJoins: 'Path str abspath realpath',
};
