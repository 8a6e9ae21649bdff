package com.google.inject; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface Injector { <T> T getInstance(Class<T> type, Object... rest); }
class Guice { static Injector createInjector(Object... args); }
