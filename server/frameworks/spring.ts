import type { Framework } from './kit/framework.ts';

/** With servlets and JAX-RS. */
export const spring: Framework = {
  hooks: 'doGet doPost doPut doDelete doFilter doFilterInternal afterPropertiesSet',
  annotations: 'Scheduled *Listener ExceptionHandler MessageMapping Bean PostConstruct PreDestroy',
  injections: 'Autowired Inject',
  pathAnnotations: 'Controller Request Path',
  affixes: /Mapping$/,
  passive: `Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull Transactional
    Retention Target Documented Inherited Autowired Inject Resource Qualifier
    Data Getter Setter *ArgsConstructor Builder SuperBuilder ToString EqualsAndHashCode Slf4j SneakyThrows UtilityClass`,
  conventions: [
    {
      annotated:
        'Component Service Repository *Controller *ControllerAdvice *Configuration SpringBootApplication Aspect',
    },
    { annotated: 'Entity Embeddable MappedSuperclass Converter Mapper WebServlet WebFilter WebListener Provider Path' },
    { packages: 'org.mapstruct', annotated: 'Mapper', members: '*' },
    { annotated: 'Constraint', members: 'message groups payload' },
    {
      files: /\.java$/,
      names: 'serialVersionUID serialPersistentFields readObject writeObject readResolve writeReplace',
    },
  ],
  reflections: /(SubTypesOf|Implementing|Subclasses|load|AssignableTypeFilter)\(#\.class|#\.class\.isAssignableFrom/,
  subscribers: `EventListener TransactionalEventListener ApplicationModuleListener Subscribe
    CommandHandler QueryHandler EventHandler EventSourcingHandler`,
  handlerBases: 'ApplicationListener',
  loaders: [{ after: /(?:Class\.forName|loadClass)\((?!\s*"[^"\n]*"\s*[,)])/, takes: 'dotted' }],
};
