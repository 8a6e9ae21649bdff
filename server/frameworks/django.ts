import { pathOfId } from '../model/ids.ts';
import { dirOf, joinPath } from '../model/paths.ts';
import type { Framework } from './kit/framework.ts';
import { routerAt, type Declaring, type Rule } from './kit/declaring.ts';
import { verbsIn } from './kit/routes.ts';
import { appended, asGiven, within } from './kit/runners.ts';
import { chainOf, each, isThing, plain, type Value } from './kit/values.ts';

/** The patterns of a file belong to it, unless they are in a list that is included by itself. */
const patternsOf = (path: string): string => `${path} urlpatterns`;

/** The keys of the routers that `include` is given: a module by its name or itself, a list of patterns, or a router's. */
function included(out: Declaring, value: Value): string[] {
  const module = plain(value)?.replaceAll('.', '/');
  if (module !== undefined) {
    const isIt = (path: string) => [`/${module}.py`, `/${module}/__init__.py`].some((end) => `/${path}`.endsWith(end));
    return out.program.filesDeclaring('urlpatterns').filter(isIt).map(patternsOf);
  }
  if (!isThing(value)) return [];
  if (out.program.kindOf(value.symbol ?? '') === 'module') return [patternsOf(pathOfId(value.symbol!))];
  return value.name === 'urls' ? out.routersOf(value.on).map(({ key }) => key) : [value.key];
}

const urlPattern: Rule = (call, out, isKnown) => {
  const [route, view] = [call.arg(0, 'route'), call.arg(1, 'view')];
  if (!view || (!isKnown && (call.receiver || route?.is !== 'text' || view.is === 'text'))) return true;
  const router = { ...routerAt(call.key), home: patternsOf(call.source.unit.path) };
  const name = plain(call.arg(3, 'name'));
  for (const path of out.pathsOf(route).map((one) => one.replaceAll(/^\^|\$$/g, ''))) {
    for (const one of view.is === 'list' ? [view] : each(view)) {
      const inclusion = one.call?.name === 'include' ? one.call : undefined;
      const given =
        inclusion?.arg(0, 'arg') ?? (one.is === 'list' || (isThing(one) && one.name === 'urls') ? one : undefined);
      if (given) {
        // `include((patterns, 'shop'))`
        const last = given.is === 'list' ? given.items.at(-1) : undefined;
        const namespace = plain(inclusion?.arg(1, 'namespace')) ?? plain(last);
        for (const child of each(given).flatMap((part) => included(out, part)))
          out.mounts.push({ parent: router, prefix: path, child, namespace });
        continue;
      }
      const handlers = out.handlers(one);
      for (const handler of handlers.length > 0 ? handlers : [''])
        out.routes.push({ ...call.span(0), router, method: 'ANY', path, handler, name, middleware: out.wrappers(one) });
    }
  }
  return true;
};

/** The actions of Django REST framework, each with its verb, whether it is of one object, and the bases that have it. */
const ACTIONS = [
  ['list', 'GET', false, /ModelViewSet|ListModelMixin/],
  ['create', 'POST', false, /^ModelViewSet|CreateModelMixin/],
  ['retrieve', 'GET', true, /ModelViewSet|RetrieveModelMixin/],
  ['update', 'PUT', true, /^ModelViewSet|UpdateModelMixin/],
  ['partial_update', 'PATCH', true, /^ModelViewSet|UpdateModelMixin/],
  ['destroy', 'DELETE', true, /^ModelViewSet|DestroyModelMixin/],
] as const;

const registerViewSet: Rule = (call, out) => {
  const [viewSet = ''] = out.handlers(call.arg(1, 'viewset'));
  const type = out.program.classOf(viewSet);
  if (!type || !chainOf(call.receiver).some(({ name }) => /router/i.test(name))) return false;
  const [prefix = ''] = out.pathsOf(call.arg(0, 'prefix'));
  const basename =
    plain(call.arg(2, 'basename', 'base_name')) ?? /(\w+?)(?:ViewSet)?::\w+$/.exec(viewSet)?.[1]!.toLowerCase();
  const extra = type.members.flatMap(({ name, symbol, annotations }) =>
    annotations
      .map((source) => out.call(source))
      .flatMap((action) => (action.name === 'action' ? { name, symbol, action } : [])),
  );
  const isAction = (name: string) => ACTIONS.some(([own]) => own === name) || extra.some((one) => one.name === name);
  const middleware = [viewSet, ...type.members.flatMap(({ name, symbol }) => (isAction(name) ? [] : symbol))];
  const add = (method: string, isDetail: boolean, suffix: string, name: string, handler: string) => {
    const path = `${prefix}/${isDetail ? '{pk}/' : ''}${suffix && `${suffix}/`}`;
    for (const router of out.routersOf(call.receiver))
      out.routes.push({
        ...call.span(0),
        router: { ...router, home: patternsOf(call.source.unit.path) },
        method,
        path,
        handler,
        middleware,
        name: `${basename}-${name}`,
      });
  };
  for (const [action, method, isDetail, bases] of ACTIONS) {
    const own = type.members.find(({ name }) => name === action)?.symbol;
    if (own || type.foreignBases.some((base) => bases.test(base)))
      add(method, isDetail, '', isDetail ? 'detail' : 'list', own ?? viewSet);
  }
  for (const { name, symbol, action } of extra) {
    const methods = verbsIn(action.arg(0, 'methods'));
    const [suffix, title] = [
      plain(action.option('url_path')) ?? name,
      plain(action.option('url_name')) ?? name.replaceAll('_', '-'),
    ];
    for (const method of methods.length > 0 ? methods : ['GET'])
      add(method, plain(action.arg(1, 'detail')) === 'True', suffix, title, symbol);
  }
  return true;
};

export const django: Framework = {
  languages: 'python',
  packages: 'django rest_framework rest_framework_*',
  serves: {},
  client: { isForTests: true, hasVerbs: true, calls: { generic: [0, 1], assertRedirects: [-1, 1] } },
  declares: { 'path re_path url': urlPattern, register: registerViewSet },
  binders: 'as_view',
  plainViews: 'View APIView GenericAPIView LoginRequiredMixin PermissionRequiredMixin',
  redirects: 'redirect resolve_url',
  sketched: 'redirect resolve_url action include',
  testHosts: 'testserver',

  annotations: 'api_view receiver require_http_methods require_GET require_POST login_required',
  pathFirst: 'path re_path',
  queries: [/^a?(create|get|update|(get|update)_or_create|get_(object|list)_or_404)$/, /^(filter|exclude|Q|When)$/],
  writingQueries: 'create acreate update aupdate',
  fieldPaths: `order_by values values_list select_related prefetch_related only defer distinct latest alatest earliest
    aearliest dates datetimes annotate alias aggregate aaggregate save asave refresh_from_db arefresh_from_db
    bulk_update abulk_update bulk_create abulk_create in_bulk Coalesce Concat Greatest Least`,
  firstFieldPath: `dates datetimes F Count Sum Avg Min Max StdDev Variance Prefetch FilteredRelation Cast Lower Upper
    Length Abs Round Trim Substr Trunc* Extract* ArrayAgg StringAgg`,
  fieldLists: `fields update_fields unique_fields field_name exclude include ordering unique_together index_together
    get_latest_by order_with_respect_to indexes constraints widgets labels help_texts field_classes list_display
    list_display_links list_filter list_editable list_select_related search_fields readonly_fields raw_id_fields
    autocomplete_fields filter_horizontal filter_vertical date_hierarchy fieldsets prepopulated_fields fk_name
    slug_field read_only_fields extra_kwargs filterset_fields ordering_fields lookup_field`,
  columns: '*Field ForeignKey',
  relations: 'ForeignKey OneToOneField ManyToManyField',
  modelMembers: `id pk objects save asave save_base delete adelete refresh_from_db arefresh_from_db clean clean_fields
    full_clean validate_unique validate_constraints check from_db get_deferred_fields get_constraints
    serializable_value prepare_database_save unique_error_message date_error_message add_to_class DoesNotExist
    MultipleObjectsReturned NotUpdated Meta _* *_ptr *_ptr_id get_*_order set_*_order get_*_in_order`,
  managerMembers: `model db db_manager name query ordered raw explain contains difference intersection complex_filter
    check deconstruct use_in_migrations contribute_to_class from_queryset resolve_expression auto_created _*
    acontains acount adelete aexists aexplain aaggregate aiterator ain_bulk abulk_* aget_* aupdate* aadd aremove aset aclear`,
  renderers: 'render render_to_string render_to_response TemplateResponse SimpleTemplateResponse',
  templateNames: 'template_name',
  templateFunctions: 'filter simple_tag simple_block_tag inclusion_tag tag',
  templatePackages: 'django',
  ormPackages: 'django rest_framework django_filters',
  urlHelpers: 'reverse reverse_lazy',
  loads: [/(^|\/)(\w*settings|settings\/\w+|runtests|manage)\.py$/, /(^|\/)migrations?\//i],
  runner: {
    command: 'manage.py django-admin',
    runs: /\.py$/,
    // A label is a dotted path from the directory of the script.
    select(selection) {
      const home = selection.words[0]!.endsWith('.py') ? dirOf(joinPath(selection.words[0]!)) : '';
      const paths = selection.files.map((file) =>
        home === '' || file.startsWith(`${home}/`) ? within(home, file) : '',
      );
      if (!paths.every((path) => /^\w[\w/]*\.py$/.test(path))) return asGiven(selection);
      return appended(
        selection,
        paths.map((path) => path.slice(0, -3).replaceAll('/', '.')),
      );
    },
  },
  passive: 'cached_property atomic',
  conventions: [
    { packages: 'django', files: /(^|\/)(\w*settings\w*|settings\/\w+)\.py$/, names: /^[A-Z][A-Z\d_]*$/ },
    {
      packages: 'django',
      files: /(^|\/)(\w*urls\w*|urls\/\w+)\.py$/,
      names: 'urlpatterns app_name handler4* handler500',
    },
    { packages: 'django', files: /(^|\/)[aw]sgi\.py$/, names: 'application' },
    { packages: 'django', files: /\/__init__\.py$/, names: 'default_app_config' },
    { packages: 'django', files: /\/templatetags\/\w+\.py$/, names: 'register' },
    { packages: 'django', files: /\/migrations\/\w+\.py$/, names: 'Migration', members: '*' },
    {
      packages: 'django',
      files: /\/management\/commands\/\w+\.py$/,
      names: 'Command',
      members: 'help handle add_arguments',
    },
    { packages: 'django', bases: 'AppConfig', members: '*' },
    { packages: 'django', files: /\.py$/, names: 'Meta Media', members: '*' },
    { packages: 'django', annotated: 'register filter simple_tag inclusion_tag tag' },
  ],
  subscribers: 'receiver',
  subscriptions: /\b(?:\w*[a-z]_\w+|signals\.\w+)\.connect\(\s*(?:receiver=)?(?:\w+\.)*$/,
  configs: /(^|\/)(\w*settings\w*|settings\/\w+)\.py$/,
};
