// What is known of the standard library by name alone.
import { words } from '../../model/collections.ts';

/** What every file imports, less the extensions and what the model declares. */
export const STANDARD_NAMES = words(`
  AbstractIterator AccessDeniedException AnnotationRetention AnnotationTarget BooleanIterator BuilderInference ByteIterator
  CharCategory CharDirectionality CharIterator CharProgression CharacterCodingException Charsets ClosedFloatingPointRange
  ConcurrentModificationException ConsistentCopyVisibility DeepRecursiveFunction DeepRecursiveScope Deprecated
  DeprecatedSinceKotlin DeprecationLevel DoubleIterator DslMarker ExperimentalContextParameters ExperimentalMultiplatform
  ExperimentalStdlibApi ExperimentalSubclassOptIn ExperimentalUnsignedTypes ExposedCopyVisibility ExtensionFunctionType
  FileAlreadyExistsException FileTreeWalk FileWalkDirection FloatIterator HexFormat IgnorableReturnValue IntIterator
  IntroducedAt JvmDefault JvmDefaultWithCompatibility JvmDefaultWithoutCompatibility JvmExposeBoxed JvmField JvmInline
  JvmMultifileClass JvmName JvmOverloads JvmRecord JvmRepeatable JvmSerializableLambda JvmStatic JvmSuppressWildcards
  JvmSynthetic JvmWildcard KotlinNullPointerException KotlinReflectionNotSupportedError KotlinVersion LazyThreadSafetyMode
  LongIterator LongProgression MatchGroup MatchGroupCollection MatchNamedGroupCollection Metadata MustBeDocumented
  MustUseReturnValues NoSuchElementException NoSuchFileException NoWhenBranchMatchedException NotImplementedError
  OnErrorAction OpenEndRange OptIn OptionalExpectation OverloadResolutionByLambdaReturnType ParameterName PublishedApi
  PurelyImplements RandomAccess RegexOption Repeatable ReplaceWith RequiresOptIn Retention ShortIterator SinceKotlin Strictfp
  SubclassOptInRequired Suppress Synchronized Target Throws Transient TypeCastException Typography UByte UByteArray UInt
  UIntArray UIntProgression UIntRange ULong ULongArray ULongProgression ULongRange UShort UShortArray
  UninitializedPropertyAccessException UnsafeVariance Volatile
  DEFAULT_BUFFER_SIZE charset compareValues context contextOf createTempDir createTempFile naturalOrder nullsFirst
  nullsLast readLine readln readlnOrNull reverseOrder ubyteArrayOf uintArrayOf ulongArrayOf ushortArrayOf`);
