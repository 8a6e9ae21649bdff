// The globals of browsers, Node and test runners that the prelude does not model. Only their names
// matter: they tell a name of the platform from one that is not defined.
const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const HOST = words(`
  globalThis window self global document navigator location history screen console process performance crypto
  localStorage sessionStorage indexedDB caches customElements devicePixelRatio innerWidth innerHeight top parent
  require module exports __dirname __filename define Deno Bun NodeJS JSX Intl Atomics WebAssembly Temporal
  fetch alert confirm prompt atob btoa eval escape unescape open close postMessage importScripts reportError
  setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask matchMedia
  requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback getComputedStyle getSelection
  addEventListener removeEventListener dispatchEvent createImageBitmap scrollTo
  parseInt parseFloat isNaN isFinite NaN Infinity encodeURI decodeURI encodeURIComponent decodeURIComponent
  Math Symbol SymbolConstructor BigInt Buffer BufferEncoding BufferSource DataView SharedArrayBuffer FinalizationRegistry
  Blob BlobPart BlobPropertyBag File FormData FormDataEntryValue Headers HeadersInit Body BodyInit URL URLSearchParams URLPattern
  Window Document DocumentFragment ShadowRoot Element Node NodeFilter ChildNode ParentNode Text Comment Attr Range Selection
  TreeWalker Image Audio Option Path2D FontFace Worker SharedWorker Navigator Location History Storage Screen Console
  Notification Touch TouchList Animation Keyframe Crypto CryptoKey SubtleCrypto JsonWebKey Cache CacheStorage
  BroadcastChannel MessageChannel MessagePort Transferable Clipboard ClipboardItem Geolocation Gamepad VideoFrame
  CompressionStream DecompressionStream QueuingStrategy UnderlyingSource Transformer VoidFunction TimerHandler
  FrameRequestCallback AddEventListenerOptions PropertyDescriptor PropertyDescriptorMap TypedPropertyDescriptor
  IArguments TemplateStringsArray Disposable AsyncDisposable DisposableStack AsyncDisposableStack ErrorOptions
  NodeRequire NodeModule GlobalEventHandlers ProxyHandler ImportMeta ImportMetaEnv ClipboardItems KeyUsage StructuredSerializeOptions expect
`);

const HOST_FAMILY = new RegExp(
  [
    '^(HTML|SVG|CSS|DOM|XML|IDB|RTC|WebGL|GPU|MathML|XPath)',
    '^(Event|Abort|Request|Response|WebSocket|Performance|Offscreen)(Target|Source|Listener\\w*|Init|Info|Signal|Controller|Observer|Entry|Canvas\\w*|Cache|Mode|Credentials)?$',
    '^(Readable|Writable|Transform)Stream(Default\\w+|BYOB\\w+|Read\\w*Result|Reader|Controller)?$',
    '^(Canvas(Rendering|Image|Text|Line|Gradient|Pattern)|Image(Data|Bitmap)|Text(Encoder|Decoder|Metrics)|FontFace|File(Reader|List|System)|DataTransfer|NodeList|ServiceWorker|ArrayBuffer|Scroll(Behavior|To|IntoView))',
    '^(Media(Query|Stream|Recorder|Source|Device)|Audio(Context|Buffer|Node)|(Mutation|Resize|Intersection)(Observer|Record)(Init|Entry|Callback|Options|Size|BoxOptions|Type)?$|RegExp[A-Z])',
    '^(Mouse|Keyboard|Pointer|Touch|Wheel|Drag|Focus|Input|Clipboard|Composition|Custom|Message|Close|Error|Progress|Storage|Submit|Animation|Transition|UI|HashChange|PopState|BeforeUnload|PageTransition|PromiseRejection|Fetch|Extendable)Event(Init)?$',
    '^(Big)?(Int|Uint|Float)(8|16|32|64)(Clamped)?Array$',
    '^(Window|Document)EventMap$',
    '^(Class|Method|Property|Parameter)\\w*Decorator(Context)?$',
    '^(Array|Object|Promise|Error|Map|Set|Date|String|Number|Boolean|Function)Constructor$',
  ].join('|'),
);

const TEST = words(`
  describe it test suite context specify fit xit xtest fdescribe xdescribe before after beforeEach afterEach
  beforeAll afterAll setup teardown jest vi jasmine spyOn fail pending assert expectTypeOf cy Cypress
`);

const NODE_MODULES = words(`
  assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
  fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder timers tls trace_events tty url util v8 vm wasi worker_threads zlib
`);

/** One of Node's, or one with a scheme such as `node:` or `npm:`. */
export const isPlatformModule = (name: string): boolean => name.includes(':') || NODE_MODULES.has(name);

export const isHostGlobal = (name: string): boolean => HOST.has(name) || HOST_FAMILY.test(name);

export const isTestGlobal = (name: string): boolean => TEST.has(name);

const CLASS =
  /^(File|FileList|Blob|Buffer|ArrayBuffer|DataView|URL|URLSearchParams|FormData|Headers|Request|Response|AbortSignal|Window|Document|Node|EventTarget|Symbol|BigInt)$|Element$|Event$|\d(Clamped)?Array$/;

/** The other names of the platform may be those of options, unions and callbacks. */
export const isClassName = (name: string): boolean => CLASS.test(name);
