// What is known of the platform by name alone.
import { words } from '../../model/collections.ts';

/** A method of the prelude's `Object` that takes anything. It stands for overloads that cannot be seen. */
export const ANY_METHOD = '$unlisted';

/** The types whose model has every member that a subtype inherits, so that a name they lack is really missing. */
export const FULLY_MODELLED = words(`
  Object Enum Annotation AnnotationType Comparable Cloneable Serializable AutoCloseable Closeable Runnable Callable Iterable Iterator
  Supplier Consumer BiConsumer Function BiFunction Predicate Throwable Exception RuntimeException Error IOException
  IllegalArgumentException IllegalStateException Repository CrudRepository ListCrudRepository JpaRepository`);

/** The public types of the packages that are often imported with `*`. Such an import supplies no other name. */
export const PLATFORM_TYPES = new Map(
  Object.entries({
    'java.lang': words(`
      AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException
      AssertionError AutoCloseable Boolean BootstrapMethodError Byte CharSequence Character Class ClassCastException
      ClassCircularityError ClassFormatError ClassLoader ClassNotFoundException ClassValue
      CloneNotSupportedException Cloneable Comparable Compiler Deprecated Double Enum
      EnumConstantNotPresentException Error Exception ExceptionInInitializerError Float FunctionalInterface IO
      IllegalAccessError IllegalAccessException IllegalArgumentException IllegalCallerException
      IllegalMonitorStateException IllegalStateException IllegalThreadStateException IncompatibleClassChangeError
      IndexOutOfBoundsException InheritableThreadLocal InstantiationError InstantiationException Integer
      InternalError InterruptedException Iterable LayerInstantiationException LinkageError Long MatchException Math
      Module ModuleLayer NegativeArraySizeException NoClassDefFoundError NoSuchFieldError NoSuchFieldException
      NoSuchMethodError NoSuchMethodException NullPointerException Number NumberFormatException Object
      OutOfMemoryError Override Package Process ProcessBuilder ProcessHandle Readable Record
      ReflectiveOperationException Runnable Runtime RuntimeException RuntimePermission SafeVarargs ScopedValue
      SecurityException SecurityManager Short StableValue StackOverflowError StackTraceElement StackWalker
      StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException SuppressWarnings System Thread
      ThreadDeath ThreadGroup ThreadLocal Throwable TypeNotPresentException UnknownError UnsatisfiedLinkError
      UnsupportedClassVersionError UnsupportedOperationException VerifyError VirtualMachineError Void
      WrongThreadException`),
    'java.util': words(`
      AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet ArrayDeque
      ArrayList Arrays Base64 BitSet Calendar Collection Collections Comparator ConcurrentModificationException
      Currency Date Deque Dictionary DoubleSummaryStatistics DuplicateFormatFlagsException EmptyStackException
      EnumMap EnumSet Enumeration EventListener EventListenerProxy EventObject
      FormatFlagsConversionMismatchException Formattable FormattableFlags Formatter FormatterClosedException
      GregorianCalendar HashMap HashSet Hashtable HexFormat IdentityHashMap IllegalFormatCodePointException
      IllegalFormatConversionException IllegalFormatException IllegalFormatFlagsException
      IllegalFormatPrecisionException IllegalFormatWidthException IllformedLocaleException InputMismatchException
      IntSummaryStatistics InvalidPropertiesFormatException Iterator LinkedHashMap LinkedHashSet LinkedList List
      ListIterator ListResourceBundle Locale LongSummaryStatistics Map MissingFormatArgumentException
      MissingFormatWidthException MissingResourceException NavigableMap NavigableSet NoSuchElementException Objects
      Observable Observer Optional OptionalDouble OptionalInt OptionalLong PrimitiveIterator PriorityQueue
      Properties PropertyPermission PropertyResourceBundle Queue Random RandomAccess ResourceBundle Scanner
      SequencedCollection SequencedMap SequencedSet ServiceConfigurationError ServiceLoader Set SimpleTimeZone
      SortedMap SortedSet Spliterator Spliterators SplittableRandom Stack StringJoiner StringTokenizer TimeZone
      Timer TimerTask TooManyListenersException TreeMap TreeSet UUID UnknownFormatConversionException
      UnknownFormatFlagsException Vector WeakHashMap`),
    'java.io': words(`
      BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
      ByteArrayOutputStream CharArrayReader CharArrayWriter CharConversionException Closeable Console DataInput
      DataInputStream DataOutput DataOutputStream EOFException Externalizable File FileDescriptor FileFilter
      FileInputStream FileNotFoundException FileOutputStream FilePermission FileReader FileWriter FilenameFilter
      FilterInputStream FilterOutputStream FilterReader FilterWriter Flushable IOError IOException InputStream
      InputStreamReader InterruptedIOException InvalidClassException InvalidObjectException LineNumberInputStream
      LineNumberReader NotActiveException NotSerializableException ObjectInput ObjectInputFilter ObjectInputStream
      ObjectInputValidation ObjectOutput ObjectOutputStream ObjectStreamClass ObjectStreamConstants
      ObjectStreamException ObjectStreamField OptionalDataException OutputStream OutputStreamWriter PipedInputStream
      PipedOutputStream PipedReader PipedWriter PrintStream PrintWriter PushbackInputStream PushbackReader
      RandomAccessFile Reader SequenceInputStream Serial Serializable SerializablePermission
      StreamCorruptedException StreamTokenizer StringBufferInputStream StringReader StringWriter SyncFailedException
      UTFDataFormatException UncheckedIOException UnsupportedEncodingException WriteAbortedException Writer`),
    'java.util.function': words(`
      BiConsumer BiFunction BiPredicate BinaryOperator BooleanSupplier Consumer DoubleBinaryOperator DoubleConsumer
      DoubleFunction DoublePredicate DoubleSupplier DoubleToIntFunction DoubleToLongFunction DoubleUnaryOperator
      Function IntBinaryOperator IntConsumer IntFunction IntPredicate IntSupplier IntToDoubleFunction
      IntToLongFunction IntUnaryOperator LongBinaryOperator LongConsumer LongFunction LongPredicate LongSupplier
      LongToDoubleFunction LongToIntFunction LongUnaryOperator ObjDoubleConsumer ObjIntConsumer ObjLongConsumer
      Predicate Supplier ToDoubleBiFunction ToDoubleFunction ToIntBiFunction ToIntFunction ToLongBiFunction
      ToLongFunction UnaryOperator`),
    'java.util.stream': words(`
      BaseStream Collector Collectors DoubleStream Gatherer Gatherers IntStream LongStream Stream StreamSupport`),
    'java.util.concurrent': words(`
      AbstractExecutorService ArrayBlockingQueue BlockingDeque BlockingQueue BrokenBarrierException Callable
      CancellationException CompletableFuture CompletionException CompletionService CompletionStage
      ConcurrentHashMap ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap ConcurrentNavigableMap
      ConcurrentSkipListMap ConcurrentSkipListSet CopyOnWriteArrayList CopyOnWriteArraySet CountDownLatch
      CountedCompleter CyclicBarrier DelayQueue Delayed Exchanger ExecutionException Executor
      ExecutorCompletionService ExecutorService Executors Flow ForkJoinPool ForkJoinTask ForkJoinWorkerThread Future
      FutureTask LinkedBlockingDeque LinkedBlockingQueue LinkedTransferQueue Phaser PriorityBlockingQueue
      RecursiveAction RecursiveTask RejectedExecutionException RejectedExecutionHandler RunnableFuture
      RunnableScheduledFuture ScheduledExecutorService ScheduledFuture ScheduledThreadPoolExecutor Semaphore
      StructureViolationException StructuredTaskScope SubmissionPublisher SynchronousQueue ThreadFactory
      ThreadLocalRandom ThreadPoolExecutor TimeUnit TimeoutException TransferQueue`),
    'java.time': words(`
      Clock DateTimeException DayOfWeek Duration Instant InstantSource LocalDate LocalDateTime LocalTime Month
      MonthDay OffsetDateTime OffsetTime Period Year YearMonth ZoneId ZoneOffset ZonedDateTime`),
  }),
);
