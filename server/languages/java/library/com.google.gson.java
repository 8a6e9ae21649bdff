package com.google.gson; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class Gson { <T> T fromJson(Object other, Class<T> type, Object... rest); }
