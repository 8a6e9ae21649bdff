// Models of java.lang, input and output, and other classes whose results decide between overloads.
import { ANY_METHOD } from './names.ts';
import { extending, returning } from './notation.ts';

const number = (box: string, type: string, parse: string) => `
class ${box} extends Number implements Comparable<${box}> {
  static ${type} MAX_VALUE, MIN_VALUE;
  ${returning(`static ${box}`, 'valueOf decode')} ${returning(`static ${type}`, `${parse} max min sum`)}
  ${returning('static int', 'compare signum bitCount hashCode')}
  ${returning('static String', 'toString toHexString toBinaryString toOctalString')}
}`;

const builder = (name: string) => `
class ${name} implements CharSequence, Appendable {
  ${returning(name, 'append appendCodePoint insert delete deleteCharAt replace reverse')}
  ${returning('int', 'indexOf lastIndexOf')} ${returning('String', 'substring')}
}`;

const numeric = (names: string) =>
  ['int', 'long', 'float', 'double'].map((type) =>
    names.replace(/(\w+)\((.*?)\)/g, `static ${type} $&;`).replaceAll('#', type),
  );

const LANG = `
import java.lang.reflect.*;
class Object {
  String toString(); boolean equals(Object other); int hashCode(); Class<?> getClass(); Object clone(); void finalize();
  void notify(); void notifyAll(); void wait(); void wait(long time); void wait(long time, int nanos);
  <T> T ${ANY_METHOD}(Object... args);
}
class ArrayType<T> { int length; T[] clone(); }
interface AnnotationType extends java.lang.annotation.Annotation {}
interface Cloneable {}
interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Comparable<T> { int compareTo(T other); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} default Spliterator<T> spliterator() {} }
interface Appendable { Appendable append(CharSequence text); Appendable append(char c); Appendable append(CharSequence text, int from, int to); }
interface CharSequence { int length(); char charAt(int at); CharSequence subSequence(int from, int to); boolean isEmpty(); IntStream chars(); IntStream codePoints(); }
class Enum<E> implements Comparable<E>, Serializable {
  String name(); int ordinal(); Class<E> getDeclaringClass(); Optional<Object> describeConstable();
  static <T> T valueOf(Class<T> type, String name);
}
class String implements CharSequence, Comparable<String>, Serializable {
  ${returning('static String', 'valueOf copyValueOf format join')}
  ${returning('String', 'substring concat replace replaceAll replaceFirst toLowerCase toUpperCase trim strip stripLeading stripTrailing stripIndent indent intern repeat formatted')}
  ${returning('int', 'indexOf lastIndexOf codePointAt codePointBefore codePointCount offsetByCodePoints compareToIgnoreCase')}
  ${returning('boolean', 'contains startsWith endsWith matches equalsIgnoreCase contentEquals regionMatches isBlank')}
  ${returning('String[]', 'split')} ${returning('byte[]', 'getBytes')} char[] toCharArray(); Stream<String> lines();
  <R> R transform(Function<String, R> f);
}
${builder('StringBuilder')} ${builder('StringBuffer')}
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); float floatValue(); byte byteValue(); short shortValue(); }
${number('Integer', 'int', 'parseInt')} ${number('Long', 'long', 'parseLong')} ${number('Short', 'short', 'parseShort')}
${number('Byte', 'byte', 'parseByte')} ${number('Double', 'double', 'parseDouble')} ${number('Float', 'float', 'parseFloat')}
class Boolean implements Comparable<Boolean>, Serializable {
  static Boolean TRUE, FALSE; boolean booleanValue();
  ${returning('static Boolean', 'valueOf')} ${returning('static boolean', 'parseBoolean')} ${returning('static String', 'toString')}
}
class Character implements Comparable<Character>, Serializable {
  static char MAX_VALUE, MIN_VALUE; char charValue(); static Character valueOf(char c); static char[] toChars(int c);
  static char toLowerCase(char c); static int toLowerCase(int c); static char toUpperCase(char c); static int toUpperCase(int c);
  ${returning('static boolean', 'isDigit isLetter isLetterOrDigit isWhitespace isUpperCase isLowerCase')}
  ${returning('static int', 'charCount digit getNumericValue codePointAt')} ${returning('static String', 'toString')}
}
class Math {
  static double PI, E; static long round(double a); static int round(float a);
  ${numeric('abs(# a) min(# a, # b) max(# a, # b)').join(' ')}
  ${returning('static double', 'pow sqrt floor ceil log log10 exp sin cos tan atan2 hypot random')}
}
class Class<T> implements Type, AnnotatedElement, Serializable {
  Type getGenericSuperclass(); TypeVariable<?>[] getTypeParameters();
  T cast(Object value); T newInstance(); T[] getEnumConstants(); <A> A[] getAnnotationsByType(Class<A> type);
  ${returning('Constructor<T>', 'getConstructor getDeclaredConstructor')} <U> Class<U> asSubclass(Class<U> type);
  ${returning('String', 'getName getSimpleName getCanonicalName getPackageName')} ${returning('static Class<?>', 'forName')}
  ${returning('Class<?>', 'getSuperclass getComponentType getEnclosingClass getDeclaringClass')}
  ${returning('boolean', 'isInstance isAssignableFrom isArray isEnum isInterface isPrimitive')}
  ${returning('Method', 'getMethod getDeclaredMethod')} ${returning('Method[]', 'getMethods getDeclaredMethods')}
  ${returning('Field', 'getField getDeclaredField')} ${returning('Field[]', 'getFields getDeclaredFields')}
  InputStream getResourceAsStream(String name); java.net.URL getResource(String name); ClassLoader getClassLoader();
}
class System {
  static PrintStream out, err; static InputStream in;
  ${returning('static long', 'currentTimeMillis nanoTime')} ${returning('static String', 'getProperty lineSeparator')}
  static String getenv(String name); static Map<String, String> getenv();
}
class Thread implements Runnable { enum State {} Thread() {} Thread(Runnable task) {} static Thread currentThread(); String getName(); }
class ThreadLocal<T> { T get(); void set(T value); static <S> ThreadLocal<S> withInitial(Supplier<S> supplier); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}
class Throwable implements Serializable {
  String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable cause); Throwable fillInStackTrace();
  Throwable[] getSuppressed(); StackTraceElement[] getStackTrace(); ${returning('void', 'printStackTrace addSuppressed setStackTrace')}
}
${extending('Throwable', 'Exception Error')} ${extending('Error', 'AssertionError')}
${extending('Exception', 'RuntimeException InterruptedException CloneNotSupportedException')}
${extending('RuntimeException', 'IllegalArgumentException IllegalStateException UnsupportedOperationException NullPointerException IndexOutOfBoundsException ClassCastException')}
${extending('IllegalArgumentException', 'NumberFormatException')}`;

const IO = `
interface Serializable {}
interface Closeable extends AutoCloseable {}
class IOException extends Exception {}
class File implements Serializable, Comparable<File> {
  ${returning('String', 'getName getPath getAbsolutePath getCanonicalPath getParent')} java.nio.file.Path toPath(); long length();
  ${returning('File', 'getParentFile getAbsoluteFile getCanonicalFile')} ${returning('static File', 'createTempFile')} ${returning('File[]', 'listFiles')}
}
class InputStream implements Closeable { ${returning('int', 'read available')} byte[] readAllBytes(); }
class OutputStream implements Closeable {}
class Reader implements Closeable { ${returning('int', 'read')} }
class Writer implements Appendable, Closeable {}
class BufferedReader extends Reader { String readLine(); Stream<String> lines(); }
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class PrintStream extends OutputStream implements Appendable {}
${extending('InputStream', 'FileInputStream ByteArrayInputStream BufferedInputStream FilterInputStream')}
${extending('OutputStream', 'FileOutputStream BufferedOutputStream FilterOutputStream')}
${extending('Reader', 'StringReader InputStreamReader FileReader')}
${extending('Writer', 'StringWriter PrintWriter OutputStreamWriter BufferedWriter FileWriter')}`;

const big = (name: string) => `
class ${name} extends Number implements Comparable<${name}> {
  static ${name} ZERO, ONE, TEN; ${returning(`static ${name}`, 'valueOf')}
  ${returning(name, 'add subtract multiply divide negate abs min max pow setScale')}
}`;

const temporal = (name: string) => `
class ${name} implements Comparable<${name}>, Serializable {
  ${returning(`static ${name}`, 'now of parse from between ofMillis ofSeconds ofMinutes ofHours ofDays ofEpochMilli')}
  ${returning(name, 'plus minus plusDays minusDays plusHours plusMinutes plusSeconds minusSeconds')}
  ${returning('String', 'format')} ${returning('long', 'toMillis toEpochMilli')} ${returning('boolean', 'isBefore isAfter')}
}`;

export const LANG_PACKAGES = {
  'java.lang': LANG,
  'java.lang.ref': `class Reference<T> { T get(); } ${extending('Reference<T>', 'WeakReference<T> SoftReference<T>')}`,
  'java.io': IO,
  'java.math': big('BigDecimal') + big('BigInteger'),
  'java.net': `
    class URI { static URI create(String text); URL toURL(); ${returning('URI', 'resolve normalize')} ${returning('String', 'getPath getHost getScheme getQuery')} }
    class URL { URI toURI(); InputStream openStream(); ${returning('String', 'getPath getHost getFile getProtocol getQuery toExternalForm')} }`,
  'java.nio.charset': `
    class Charset { static Charset forName(String name); static Charset defaultCharset(); String name(); String displayName(); }
    class StandardCharsets { static Charset UTF_8, UTF_16, US_ASCII, ISO_8859_1; }`,
  'java.nio.file': `
    interface Path extends Iterable<Path>, Comparable<Path> {
      File toFile(); ${returning('static Path', 'of')} ${returning('Path', 'resolve relativize normalize getParent getFileName toAbsolutePath')}
    }
    class Paths { ${returning('static Path', 'get')} }
    class Files {
      ${returning('static Stream<Path>', 'list walk')} ${returning('static Stream<String>', 'lines')} ${returning('static List<String>', 'readAllLines')}
      ${returning('static String', 'readString')} ${returning('static byte[]', 'readAllBytes')} ${returning('static InputStream', 'newInputStream')}
    }`,
  'java.time': ['Instant', 'Duration', 'LocalDate', 'LocalDateTime', 'OffsetDateTime', 'ZonedDateTime']
    .map(temporal)
    .join(''),
};
