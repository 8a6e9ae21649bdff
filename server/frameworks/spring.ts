import type { Framework } from './kit/framework.ts';
import type { Setting } from './kit/declaring.ts';

const CONTEXT_PATH =
  /^[ \t]*(?:(?:server\.)?(?:servlet\.)?context-?path|spring\.webflux\.base-path)[ \t]*[:=][ \t]*["']?(?:\$\{\w+:)?(\/[\w./-]*)/im;

function configuration(read: (path: string) => string | undefined): Setting | undefined {
  const files = ['', 'config/'].flatMap((dir) =>
    ['properties', 'yml', 'yaml'].map((type) => `src/main/resources/${dir}application.${type}`),
  );
  const prefix = files.map((path) => CONTEXT_PATH.exec(read(path) ?? '')?.[1]).find(Boolean);
  return prefix ? { prefix } : undefined;
}

/** With servlets and JAX-RS. */
export const spring: Framework = {
  languages: 'java kotlin',
  packages:
    'org.springframework.web.bind* org.springframework.web.*.function.server org.springframework.web.servlet.function *.ws.rs',
  serves: { hasVerbs: true },
  clientAnnotations: 'FeignClient *Exchange RegisterRestClient',
  configuration,
  wireName: /@(?:\w+:)?(?:JsonProperty|SerializedName|SerialName|JsonbProperty)\((?:value\s*=\s*)?"([^"]+)/,
  manifests: 'pom.xml build.gradle build.gradle.kts',

  hooks: 'doGet doPost doPut doDelete doFilter doFilterInternal afterPropertiesSet',
  annotations: 'Scheduled *Listener ExceptionHandler MessageMapping Bean PostConstruct PreDestroy',
  injections: 'Autowired Inject',
  pathAnnotations: 'Request Path',
  affixes: /(?:Mapping|Exchange)$/,
  passive: `Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull Transactional
    Suppress OptIn Throws Jvm* Volatile Synchronized PublishedApi
    Retention Target Documented Inherited Autowired Inject Resource Qualifier
    Api ApiModel ApiModelProperty ApiOperation Schema Operation Tag Data Getter Setter *ArgsConstructor Builder SuperBuilder ToString EqualsAndHashCode Slf4j SneakyThrows UtilityClass`,
  conventions: [
    {
      annotated:
        'Component Service Repository *Controller *ControllerAdvice *Configuration SpringBootApplication Aspect',
    },
    { annotated: 'Entity Embeddable MappedSuperclass Converter Mapper WebServlet WebFilter WebListener Provider Path' },
    { packages: 'org.mapstruct', annotated: 'Mapper', members: '*' },
    { annotated: 'Constraint', members: 'message groups payload' },
    {
      files: /\.(java|kt)$/,
      names: 'serialVersionUID serialPersistentFields readObject writeObject readResolve writeReplace',
    },
  ],
  reflections:
    /(SubTypesOf|Implementing|Subclasses|load|AssignableTypeFilter)\(#(\.|::)class|#\.class\.isAssignableFrom/,
  subscribers: `EventListener TransactionalEventListener ApplicationModuleListener Subscribe
    CommandHandler QueryHandler EventHandler EventSourcingHandler`,
  handlerBases: 'ApplicationListener',
  loaders: [{ after: /(?:Class\.forName|loadClass)\((?!\s*"[^"\n]*"\s*[,)])/, takes: 'dotted' }],
};

/** `RestTemplate`, `WebClient`, `RestClient` and `MockMvc`, with REST Assured and the JDK's own. */
export const springClients: Framework = {
  languages: 'java kotlin',
  packages: `org.springframework.web.client org.springframework.web.*.client org.springframework.test.web*
    org.springframework.boot.*.client io.restassured* java.net.http`,
  standardPackages: 'java.net.http',
  client: {
    hasVerbs: true,
    calls: { '*ForObject *ForEntity *ForLocation uri': [-1, 0], exchange: [1, 0], request: [0, 1] },
    bases: 'baseUrl rootUri create',
    isFluent: true,
  },
  enumerators: 'values valueOf entries class',
};
