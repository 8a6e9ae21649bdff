import type { Framework } from './kit/framework.ts';

export const django: Framework = {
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
    select: (files) => files.map((file) => file.replace(/\.py$/, '').replaceAll('/', '.')),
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
    { packages: 'django', bases: 'Model', members: 'Meta' },
    { packages: 'django', annotated: 'register filter simple_tag inclusion_tag tag' },
  ],
  subscribers: 'receiver',
  subscriptions: /\b(?:\w*[a-z]_\w+|signals\.\w+)\.connect\(\s*(?:receiver=)?(?:\w+\.)*$/,
  configs: /(^|\/)(\w*settings\w*|settings\/\w+)\.py$/,
};
