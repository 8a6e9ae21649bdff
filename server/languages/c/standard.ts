// Names that belong to the C library, POSIX or the compiler, and how to tell a library's names.
import { exportsOf } from '../../frameworks/kit/known.ts';
import { flatMap, words } from '../../model/collections.ts';
import { baseOf } from '../../model/paths.ts';
import { libraryFile } from '../library.ts';

const HEADERS = words(`
  assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic
  stdbool stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time uchar wchar wctype aio alloca
  dirent dlfcn endian err execinfo fcntl features fnmatch getopt glob grp iconv ifaddrs langinfo libgen malloc
  memory netdb paths poll pthread pwd regex sched search semaphore spawn syslog termios unistd utime windows
  winsock2 ws2tcpip io direct process intrin immintrin`);

/** C++'s own headers have no extension; Qt's have none either, but start with a capital. */
export const isStandardHeader = (name: string): boolean =>
  /^(?:[a-z_]+$|(?:sys|net|netinet|arpa|bits|experimental)\/)/.test(name) ||
  (name.endsWith('.h') && HEADERS.has(name.slice(0, -2)));

/** A model of the C++ standard library: only what carries a user's types from one expression to the next. */
export const PRELUDE = libraryFile('c/std.hpp');

export const STANDARD_LIBRARY = 'std';

/** What stands for the library that a header is from: its top directory, else its own name. */
export const libraryOf = (header: string): string =>
  header.includes('/') ? header.split('/')[0]! : baseOf(header).replace(/\.\w+$/, '');

/** Whether a name is the library's own or has it as a prefix: `boost`, `curl_easy_init`, `SDL_Init`. */
export function belongsTo(name: string, library: string): boolean {
  const stem = library.toLowerCase().replace(/^lib/, '');
  const prefix = name.toLowerCase().split('_')[0]!;
  return exportsOf(library)?.(name) ?? (prefix === stem || prefix === stem.replace(/\d+$/, '') || name === library);
}

/** As on 64-bit Unix. It only ranks overloads, and is the same on every host. */
const NUMBERS = new Map(
  flatMap(
    Object.entries({
      'char signed': 'int8_t',
      'char unsigned': 'uint8_t u_char',
      short: 'int16_t',
      'short unsigned': 'uint16_t u_short',
      int: 'int32_t pid_t',
      unsigned: 'uint32_t u_int uid_t gid_t mode_t socklen_t',
      long: 'int64_t ssize_t ptrdiff_t intptr_t intmax_t off_t time_t',
      'long unsigned': 'uint64_t size_t uintptr_t uintmax_t u_long',
    }),
    ([type, names]) => names.split(' ').map((name) => [name, type] as const),
  ),
);

export const canonicalNumber = (name: string): string => NUMBERS.get(name) ?? name;

/** `number` is one whose exact type is not known. */
export const isArithmetic = (name: string): boolean =>
  NUMBERS.has(name) || /^(?:number|_?[bB]ool|w?char|short|int|long|unsigned|float|double)(?:\b|\d*_t)/.test(name);

const TYPES = words(`
  FILE DIR va_list jmp_buf fd_set sigset_t wchar_t char8_t char16_t char32_t tm timeval timespec dirent passwd
  group iovec pollfd termios winsize rlimit rusage addrinfo msghdr cmsghdr sockaddr sockaddr_in sockaddr_in6
  sockaddr_un sockaddr_storage in_addr in6_addr`);

export const isStandardType = (name: string): boolean => NUMBERS.has(name) || TYPES.has(name);

const NAMES = words(`
  NULL EOF errno assert offsetof stdin stdout stderr environ abort exit _exit atexit getenv setenv unsetenv system
  malloc calloc realloc free alloca aligned_alloc posix_memalign qsort bsearch abs labs rand srand random atoi
  atol atoll atof perror puts putchar getchar gets getc putc ungetc getline fopen fdopen freopen fclose fread
  fwrite fflush fseek ftell rewind fgets fputs fgetc fputc feof ferror fileno setvbuf remove rename tmpfile
  mkstemp popen pclose time clock clock_gettime gettimeofday difftime mktime gmtime gmtime_r localtime localtime_r
  nanosleep sleep usleep setjmp longjmp signal raise kill sigaction setlocale open close read write pread pwrite
  readv writev lseek fsync ftruncate stat fstat lstat access unlink mkdir rmdir chdir getcwd chmod dup dup2 pipe
  fcntl ioctl fork execv execvp execl waitpid getpid getuid isatty mmap munmap opendir readdir closedir realpath
  readlink socket bind listen accept connect send recv sendto recvfrom sendmsg recvmsg shutdown setsockopt
  getsockopt getaddrinfo freeaddrinfo select poll htons htonl ntohs ntohl getopt optarg optind sysconf dlopen
  dlsym dlclose sqrt pow exp log log2 log10 sin cos tan atan atan2 floor ceil round fabs fmod isnan isinf tolower
  toupper cout cerr cin endl static_assert _Static_assert typeid`);

const FAMILIES = new RegExp(
  `^(?:${[
    '__\\w+',
    '(?:pthread|atomic|inet|va)_\\w+',
    'mem(?:cpy|move|set|cmp|chr)',
    'str(?:n?(?:len|cpy|cat|cmp|dup|casecmp)|r?chr|str|c?spn|pbrk|tok|tok_r|sep|error|ftime|to(?:u?ll?|d|f))',
    'v?(?:s|sn|f|as)?(?:printf|scanf)',
    'is(?:alpha|digit|alnum|space|upper|lower|print|punct|xdigit|cntrl)',
    '(?:U?(?:INT|LONG|LLONG|CHAR|SHRT)\\d*|S?SIZE|DBL|FLT|PATH)_(?:MAX|MIN|BIT|EPSILON|C)',
    '(?:EXIT|SEEK|O|S|F|AF|SOCK|SOL|SO|IPPROTO|PTHREAD|CLOCK|PROT)_[A-Z\\d_]+',
    'SIG[A-Z\\d]{2,6}|PRI[diuxX]\\w+|STD\\w+_FILENO',
    'E(?:INVAL|INTR|AGAIN|NOENT|NOMEM|EXIST|ACCES|PERM|BADF|BUSY|IO|PIPE|RANGE|NOSYS|WOULDBLOCK|TIMEDOUT)',
  ].join('|')})$`,
);

export const isStandardName = (name: string): boolean => NAMES.has(name) || isStandardType(name) || FAMILIES.test(name);
