package org.springframework.boot; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class SpringApplication { static org.springframework.context.ConfigurableApplicationContext run(Object... args); }
