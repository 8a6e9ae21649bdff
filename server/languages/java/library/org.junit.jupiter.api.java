package org.junit.jupiter.api; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class Assertions { static <T> T assertThrows(Class<T> type, Object... rest); static <T> T assertInstanceOf(Class<T> type, Object... rest); }
