package org.springframework.context; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
interface ApplicationContext { <T> T getBean(Class<T> type, Object... rest); <T> T getBean(Object other, Class<T> type, Object... rest); }
interface ConfigurableApplicationContext extends ApplicationContext {}
