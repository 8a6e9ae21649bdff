import type { Framework } from './kit/framework.ts';

/** Sphinx, Gunicorn, Invoke and Locust, whose configs are modules; and what the standard library has of decorators. */
export const pythonTools: Framework = {
  passive:
    'staticmethod classmethod property setter getter deleter abstractmethod overload override final dataclass total_ordering cache lru_cache wraps contextmanager asynccontextmanager',
  conventions: [{ files: /(^|\/)(docs?\/(\w+\/)?conf|gunicorn[\w.]*|fabfile|locustfile|noxfile)\.py$/ }],
  reflections: /#\.__subclasses__|issubclass\(\w+, #/,
  subtypeHooks: '__init_subclass__',
};
