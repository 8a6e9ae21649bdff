import { callable } from './kit/callables.ts';
import { SOLE_ROUTER, type Rule } from './kit/declaring.ts';
import type { Framework } from './kit/framework.ts';
import { verbsIn } from './kit/routes.ts';
import { plain } from './kit/values.ts';

/** `$routes->add('name', '/a')->controller(...)->methods(...)` */
const add: Rule = (call, out) => {
  const after = (name: string) => call.sequel.find((next) => next.name === name)?.arg(0);
  if (!after('controller')) return false;
  const verbs = verbsIn(after('methods'));
  const route = { ...call.span(1), router: SOLE_ROUTER, handler: callable(out, after('controller')), middleware: [] };
  for (const path of out.pathsOf(call.arg(1)))
    for (const method of verbs.length > 0 ? verbs : ['ANY'])
      out.routes.push({ ...route, method, path, name: plain(call.arg(0)) });
  return true;
};

/** With Doctrine. */
export const symfony: Framework = {
  languages: 'php',
  pathAnnotations: 'Route',
  invokedAs: '__invoke',
  prefixesNames: true,
  declares: { add },
  client: { calls: { 'request jsonRequest xmlHttpRequest': [0, 1] }, isRelative: true },
  urlHelpers: 'generateUrl',
  redirects: 'redirectToRoute',
  sketched: 'redirectToRoute',
  annotations: 'AsEventListener AsMessageHandler AsCommand AsCronTask AsPeriodicTask AsTwigFilter AsTwigFunction',
  injections: 'Required',
  subscribers: 'AsEventListener AsMessageHandler',
  conventions: [
    { files: /\.php$/, annotated: /^As[A-Z]|^(Autoconfigure\w*|Entity|Embeddable|MappedSuperclass)$/ },
    {
      packages: 'symfony/framework-bundle',
      bases:
        'Kernel Command Voter AbstractExtension EventSubscriberInterface ConstraintValidator Fixture AbstractMigration',
    },
  ],
};
