import type { Framework } from './kit/framework.ts';
import { joinRoute } from './kit/routes.ts';

export const aspnet: Framework = {
  languages: 'csharp',
  packages: 'Microsoft.AspNetCore*',
  serves: { hasVerbs: true, ignoresCase: true },
  wireName: /\bJsonProperty(?:Name)?\((?:PropertyName\s*=\s*)?"([^"]+)/,

  hooks: 'Configure ConfigureServices InvokeAsync ExecuteAsync StartAsync StopAsync',
  annotations: 'Function FunctionName',
  pathAnnotations: 'Route RoutePrefix',
  affixes: /^Http|Attribute$/,
  anyVerb: 'Map',
  prefixes: 'MapGroup',
  // `~/` means "without the prefix".
  rewriteRoute: (route, { path, name, owner }) =>
    (path.startsWith('~/') ? joinRoute(path.slice(1)) : route)
      .replace('[controller]', () => owner.replace(/Controller$/, ''))
      .replace('[action]', () => name),
  passive: 'Obsolete SuppressMessage MethodImpl Pure Flags Debugger* ExcludeFromCodeCoverage AttributeUsage',
  conventions: [
    { bases: 'Controller ControllerBase PageModel Hub ViewComponent TagHelper', members: '*' },
    {
      files: /\.cs$/,
      bases: 'Migration ModelSnapshot IEntityTypeConfiguration IDesignTimeDbContextFactory',
      members: '*',
    },
    { files: /\.cs$/, names: 'Program Startup' },
  ],
  reflections: /typeof\(#|(Assignable\w*|Implementing|AllTypesOf)<#/,
};
