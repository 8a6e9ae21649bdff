import type { Framework } from './kit/framework.ts';
import type { Rule } from './kit/declaring.ts';

/** Flask-RESTful's `api.add_resource(Parcel, '/parcels/<id>')`. */
const addResource: Rule = (call, out) => {
  const [resource, ...paths] = call.args;
  for (const router of out.routersOf(call.receiver))
    for (const path of paths.flatMap((each) => out.pathsOf(each)))
      for (const handler of out.handlers(resource))
        out.routes.push({ ...call.span(1), router, method: 'ANY', path, handler, middleware: [] });
  return true;
};

export const flask: Framework = {
  languages: 'python',
  packages: 'flask flask_* quart',
  serves: {},
  client: { isForTests: true, hasVerbs: true, calls: { open: [-1, 0] } },
  mounts: 'register_blueprint',
  replacingMounts: 'register_blueprint',
  subrouters: 'Blueprint',
  getByDefault: 'add_url_rule',
  binders: 'as_view',
  plainViews: 'MethodView Resource',
  sketched: 'register_blueprint add_url_rule',
  declares: { add_resource: addResource },

  annotations: 'before_request after_request teardown_* errorhandler',
  pathAnnotations: 'route',
  getAnnotations: 'route',
  pathFirst: 'add_url_rule',
  renderers: 'render_template stream_template render',
  templateFunctions: 'template_filter app_template_filter',
  templatePackages: 'flask quart jinja2',
  urlHelpers: 'url_for',
};
