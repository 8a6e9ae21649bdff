import { routerAt, type Rule } from './kit/declaring.ts';
import type { Framework } from './kit/framework.ts';
import { plain } from './kit/values.ts';

/** The extractor has worked each route out: its path, action, verbs and name. The controller stands at the second place. */
const route: Rule = (call, out) => {
  const { program } = out;
  const { unit } = call.source;
  const [path = '', action, verbs = '', name, isSubtree] = call.args.map(plain);
  const named = action ? program.referent(unit, call.span(1).start).symbols : [];
  const controller = named.find((symbol) => program.kindOf(symbol) === 'class') ?? '';
  // An action that is only a template is served by its controller.
  const handler = program.classOf(controller)?.members.find((member) => member.name === action)?.symbol ?? controller;
  const router = routerAt(unit.path, call.name === 'engine_route');
  const rest = { path, handler, name: name || undefined, isSubtree: !!isSubtree, takesFormat: true };
  for (const method of verbs.split(' '))
    out.routes.push({ ...call.span(0), ...rest, router, method, middleware: controller ? [controller] : [] });
  return true;
};

const draw: Rule = (call, out) => {
  const { path } = call.source.unit;
  const [name, prefix = ''] = call.args.map(plain);
  out.mounts.push({
    parent: routerAt(path),
    prefix,
    child: path.replace(/(?<=config\/routes)\b.*/, () => `/${name}.rb`),
  });
  return true;
};

export const rails: Framework = {
  languages: 'ruby',
  serves: {},
  declares: { 'rails_route engine_route': route, draw_routes: draw },
  client: { hasVerbs: true },
  urlHelpers: 'route_for',
  testHosts: 'www.example.com test.host',

  hooks: 'perform validate_each to_param to_partial_path as_json serializable_hash default_url_options',
  manifests: 'Gemfile',
  loads: [
    // A view is found by the name of an action, a record or a layout.
    /(^|\/)app\/(views|components)\/.+\.(erb|haml|slim|j?builder|rabl|rsb)$/,
    /(^|\/)config\/((application|boot|environment)|(environments|initializers)\/.+)\.rb$/,
    /(^|\/)db\/\w*schema\.rb$/,
  ],
  runner: { command: 'rails', runs: /_test\.rb$/ },
  conventions: [
    { files: /(^|\/)app\/(controllers|mailers|helpers|channels|mailboxes|policies)\/.+\.rb$/, names: /^[A-Z]/ },
    { files: /(^|\/)db\/(\w*migrat\w+\/.+|\w*schema)\.rb$/, names: '*', members: '*' },
    { files: /(^|\/)(config\/.+|db\/seeds|lib\/generators\/.+)\.rb$|\.(rake|ru)$/, names: /^[A-Z]/ },
  ],
};
