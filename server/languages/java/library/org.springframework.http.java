package org.springframework.http; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class HttpEntity<T> { T getBody(); }
class ResponseEntity<T> extends HttpEntity<T> {}
