package java.lang.annotation; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface Annotation { Class<?> annotationType(); }
