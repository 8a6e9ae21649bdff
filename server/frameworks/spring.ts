import type { Framework } from './kit/framework.ts';

/** With servlets and JAX-RS. */
export const spring: Framework = {
  hooks: 'doGet doPost doPut doDelete doFilter doFilterInternal afterPropertiesSet',
  annotations: 'Scheduled *Listener ExceptionHandler MessageMapping Bean PostConstruct PreDestroy',
  injections: 'Autowired Inject',
  pathAnnotations: 'Controller Request Path',
  affixes: /Mapping$/,
};
