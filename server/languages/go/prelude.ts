// Models of the parts of Go's standard library that matter to a repository's own types: generics,
// which hand those types back, and the interfaces and structs that are commonly embedded.
// A type that is here is complete, so a member that it lacks is known to be missing.
import { BUILTIN_DIR, baseOf } from '../../model/paths.ts';
import type { Prelude } from '../../resolve/rules.ts';

export const MODELS_DIR = `${BUILTIN_DIR}/go`;
export const UNIVERSE_PATH = `${MODELS_DIR}/builtin/builtin.go`;

const STANDARD_ROOTS = new Set(
  `C archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors expvar flag
  fmt go hash html image index internal io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort
  strconv strings structs sync syscall testing text time unicode unique unsafe weak`.split(/\s+/),
);

export function isStandard(importPath: string): boolean {
  const slash = importPath.indexOf('/');
  return STANDARD_ROOTS.has(slash < 0 ? importPath : importPath.slice(0, slash));
}

/** gocheck is dot-imported by convention. Were its names not known, any missing name in a test would seem to be its. */
const GOCHECK = /^(gopkg\.in\/check\.v1|github\.com\/go-check\/check|launchpad\.net\/gocheck)$/;
const GOCHECK_NAMES = new Set(
  `C Checker CheckerInfo CommentInterface Commentf DeepEquals Equals ErrorMatches FitsTypeOf HasLen Implements IsNil List
  ListAll Matches Not NotNil PanicMatches Panics Result Run RunAll RunConf Suite TestingT`.split(/\s+/),
);

export const mayExport = (importPath: string, name: string): boolean =>
  !GOCHECK.test(importPath) || GOCHECK_NAMES.has(name);

const each = (names: string, declare: (name: string) => string): string => names.split(' ').map(declare).join('\n');
const functions = (names: string, signature: string): string => each(names, (name) => `func ${name}${signature}`);
const methods = (type: string, list: string): string =>
  list
    .split('; ')
    .map((method) => `func (*${type}) ${method}`)
    .join('\n');

const MODELS: Record<string, string> = {
  builtin: 'type error interface { Error() string }',
  cmp: 'func Or[T any](...T) T',
  'container/heap': `import "sort"
    type Interface interface { sort.Interface; Push(any); Pop() any }`,
  context: `import "time"
    type Context interface { Deadline() (time.Time, bool); Done() <-chan struct{}; Err() error; Value(any) any }`,
  encoding: `type TextMarshaler interface { MarshalText() ([]byte, error) }
    type TextUnmarshaler interface { UnmarshalText([]byte) error }
    type BinaryMarshaler interface { MarshalBinary() ([]byte, error) }
    type BinaryUnmarshaler interface { UnmarshalBinary([]byte) error }`,
  'encoding/json': `type Marshaler interface { MarshalJSON() ([]byte, error) }
    type Unmarshaler interface { UnmarshalJSON([]byte) error }`,
  errors: 'func AsType[E any](error) (E, bool)',
  fmt: `type Stringer interface { String() string }
    type GoStringer interface { GoString() string }`,
  hash: `import "io"
    type Hash interface { io.Writer; Sum([]byte) []byte; Reset(); Size() int; BlockSize() int }`,
  'html/template': 'type FuncMap map[string]any',
  io: `type Reader interface { Read([]byte) (int, error) }
    type Writer interface { Write([]byte) (int, error) }
    type Closer interface { Close() error }
    type Seeker interface { Seek(int64, int) (int64, error) }
    type ReaderAt interface { ReadAt([]byte, int64) (int, error) }
    type WriterAt interface { WriteAt([]byte, int64) (int, error) }
    type ReaderFrom interface { ReadFrom(Reader) (int64, error) }
    type WriterTo interface { WriteTo(Writer) (int64, error) }
    type ByteReader interface { ReadByte() (byte, error) }
    type ByteWriter interface { WriteByte(byte) error }
    type StringWriter interface { WriteString(string) (int, error) }
    type ReadWriter interface { Reader; Writer }
    type ReadCloser interface { Reader; Closer }
    type WriteCloser interface { Writer; Closer }
    type ReadSeeker interface { Reader; Seeker }
    type WriteSeeker interface { Writer; Seeker }
    type ReadWriteCloser interface { Reader; Writer; Closer }
    type ReadSeekCloser interface { Reader; Seeker; Closer }
    type ReadWriteSeeker interface { Reader; Writer; Seeker }`,
  iter: `type Seq[V any] func(func(V) bool)
    type Seq2[K, V any] func(func(K, V) bool)
    func Pull[V any](Seq[V]) (func() (V, bool), func())
    func Pull2[K, V any](Seq2[K, V]) (func() (K, V, bool), func())`,
  maps: `import "iter"
    func All[M ~map[K]V, K, V any](M) iter.Seq2[K, V]
    func Keys[M ~map[K]V, K, V any](M) iter.Seq[K]
    func Values[M ~map[K]V, K, V any](M) iter.Seq[V]
    func Clone[M any](M) M
    func Collect[K, V any](iter.Seq2[K, V]) map[K]V`,
  'math/rand/v2': 'func N[T any](T) T',
  'net/http': `type Header map[string][]string
    ${methods('Header', 'Add(_, _ string); Set(_, _ string); Del(string); Get(string) string; Values(string) []string')}
    ${methods('Header', 'Clone() Header; Write(any) error; WriteSubset(_, _ any) error')}
    type Handler interface { ServeHTTP(ResponseWriter, *Request) }
    type ResponseWriter interface { Header() Header; Write([]byte) (int, error); WriteHeader(int) }
    type RoundTripper interface { RoundTrip(*Request) (*Response, error) }
    type Flusher interface { Flush() }`,
  os: `import "io/fs"
    ${each('FileInfo FileMode DirEntry PathError', (name) => `type ${name} = fs.${name}`)}`,
  reflect: 'func TypeAssert[T any](any) (T, bool)',
  slices: `import "iter"
    ${functions('Clip Clone Compact CompactFunc Delete DeleteFunc Grow Insert Repeat Replace', '[S any](S, ...any) S')}
    ${functions('Max MaxFunc Min MinFunc', '[S ~[]E, E any](S, ...any) E')}
    ${functions('All Backward', '[S ~[]E, E any](S) iter.Seq2[int, E]')}
    ${functions('Collect Sorted SortedFunc SortedStableFunc', '[E any](iter.Seq[E], ...any) []E')}
    func Values[S ~[]E, E any](S) iter.Seq[E]
    func AppendSeq[S any](S, any) S
    func Chunk[S any](S, int) iter.Seq[S]
    func Concat[S any](...S) S`,
  sort: 'type Interface interface { Len() int; Less(int, int) bool; Swap(int, int) }',
  sync: `type Locker interface { Lock(); Unlock() }
    ${each('Mutex RWMutex Once WaitGroup', (name) => `type ${name} struct{}`)}
    ${methods('Mutex', 'Lock(); Unlock(); TryLock() bool')}
    ${methods('RWMutex', 'Lock(); Unlock(); TryLock() bool; RLock(); RUnlock(); TryRLock() bool; RLocker() Locker')}
    ${methods('Once', 'Do(func())')}
    ${methods('WaitGroup', 'Add(int); Done(); Wait(); Go(func())')}
    func OnceValue[T any](func() T) func() T
    func OnceValues[A, B any](func() (A, B)) func() (A, B)`,
  'sync/atomic': `type Pointer[T any] struct{}
    ${methods('Pointer[T]', 'Load() *T; Store(*T); Swap(*T) *T; CompareAndSwap(_, _ *T) bool')}`,
  'text/template': 'type FuncMap map[string]any',
  unique: `type Handle[T any] struct{}
    ${methods('Handle[T]', 'Value() T')}
    func Make[T any](T) Handle[T]`,
  unsafe: `func Slice[T any](*T, any) []T
    func SliceData[T any]([]T) *T`,
  weak: `type Pointer[T any] struct{}
    ${methods('Pointer[T]', 'Value() *T')}
    func Make[T any](*T) Pointer[T]`,
};

export const preludes: Prelude[] = Object.entries(MODELS).map(([path, text]) => {
  const name = baseOf(path.replace(/\/v\d$/, ''));
  return { path: `${MODELS_DIR}/${path}/${name}.go`, text: `package ${name}\n${text}\n` };
});
