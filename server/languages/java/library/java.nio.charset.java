package java.nio.charset; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class Charset { static Charset forName(String name); static Charset defaultCharset(); String name(); String displayName(); }
class StandardCharsets { static Charset UTF_8, UTF_16, US_ASCII, ISO_8859_1; }
