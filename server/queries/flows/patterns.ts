// What marks an entry point, as data. `*` stands for any run of characters, and `[flows]` in
// knockon.toml adds to each list. Calls that register handlers are in server/model/registrations.ts.
import type { FlowsSection } from '../../config/flows.ts';
import { securityMatcher } from './security.ts';

const list = (...lines: string[]): string[] => lines.flatMap((line) => line.split(' '));

/** Methods that a framework calls on the objects it is given. */
const LIFECYCLE = list(
  'ServeHTTP',
  // Angular
  'ngOn* ngAfter* ngDoCheck ngDoBootstrap canActivate canActivateChild canDeactivate canMatch',
  // NestJS
  'beforeApplicationShutdown intercept onModule* onApplication*',
  // React
  'componentDid* componentWill* shouldComponentUpdate getSnapshotBeforeUpdate getDerivedStateFrom*',
  // Custom elements
  'connectedCallback disconnectedCallback attributeChangedCallback',
  // Servlets and Spring
  'doGet doPost doPut doDelete doFilter doFilterInternal afterPropertiesSet',
  // ASP.NET
  'Configure ConfigureServices InvokeAsync ExecuteAsync StartAsync StopAsync',
);

const NAMES = list(
  'main Main handler Handler lambda_handler',
  // Next.js
  'getServerSideProps getStaticProps getStaticPaths getInitialProps generateMetadata generateStaticParams',
);

/** `handle*` and `on*`, where a new word must follow: `onClick` and `handle_job`, not `once` or `handlers`. */
const PREFIXED = /^(?:[Hh]andle$|(?:[Hh]andle|[Oo]n)[A-Z_\d])/;

/** Matched against the whole spelling and against its last segment. Those of routes are in triggers.ts. */
const ANNOTATIONS = list(
  // NestJS and Angular
  'MessagePattern EventPattern SubscribeMessage OnEvent Cron Interval Timeout Process Sse GrpcMethod',
  'Query Mutation Subscription ResolveField HostListener',
  // Flask, FastAPI and Django
  'before_request after_request teardown_* errorhandler *.middleware on_event exception_handler',
  'api_view receiver require_http_methods require_GET require_POST login_required',
  // Click and Celery
  'command *.group *.callback *.task shared_task',
  // Spring
  'Scheduled *Listener ExceptionHandler MessageMapping Bean PostConstruct PreDestroy',
  // ASP.NET
  'Function FunctionName',
  // Tokio and actix
  '*::main',
);

/** Members that a runtime or a standard library calls with no site in the repository. */
const PROTOCOLS = list(
  'toString toJSON valueOf then render [* __*__',
  'String Error Unwrap Marshal* Unmarshal* Len Less Swap Read Write Close',
  'equals hashCode compareTo iterator close Equals GetHashCode ToString CompareTo GetEnumerator Dispose',
  'fmt drop deref deref_mut eq cmp partial_cmp from try_from from_str into_iter next',
);

type Matcher = (text: string) => boolean;

function matcher(patterns: readonly string[]): Matcher {
  const escape = (text: string) => text.replace(/[^\w]/g, '\\$&');
  const alternatives = patterns.map((pattern) => pattern.split(/\*+/).map(escape).join('.*'));
  const expression = new RegExp(`^(?:${alternatives.join('|')})$`);
  return (text) => text !== '' && expression.test(text);
}

export const lastSegment = (name: string): string => name.slice(name.search(/[^.:]*$/));

export interface Patterns {
  isConventional: Matcher;
  isCalledImplicitly: Matcher;
  isEntryAnnotation: Matcher;
  /** Only those of the config. */
  isRegistration: Matcher;
  hasSecurityWord: Matcher;
}

export function compilePatterns(extra: FlowsSection): Patterns {
  const isNamed = matcher([...NAMES, ...LIFECYCLE, ...extra.names]);
  const isAnnotation = matcher([...ANNOTATIONS, ...extra.annotations]);
  return {
    isConventional: (name) => PREFIXED.test(name) || isNamed(name),
    isCalledImplicitly: matcher([...LIFECYCLE, ...PROTOCOLS]),
    isEntryAnnotation: (name) => isAnnotation(name) || isAnnotation(lastSegment(name)),
    isRegistration: matcher(extra.registrations.map(lastSegment)),
    hasSecurityWord: securityMatcher(extra.security_words),
  };
}
