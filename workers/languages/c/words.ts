// What can be said about a word without seeing its declaration.
import { words } from '../../../server/model/collections.ts';

export const TYPE_KEYWORDS = words('void bool char short int long float double signed unsigned auto _Bool wchar_t');

export const TAG_KEYWORDS = words('struct union enum class');

export const QUALIFIERS = words('const volatile restrict');

/** Keywords that can only be part of a declaration, before its type. */
export const SPECIFIERS = words(`static extern inline typedef register virtual explicit friend constexpr consteval
  constinit mutable thread_local template typename using namespace static_assert`);

export const STATEMENT_KEYWORDS = words(
  'if else for while do switch case default return break continue goto try catch',
);

const OTHER_KEYWORDS = words(`sizeof alignof decltype noexcept throw new delete operator this public protected private
  override final requires co_await co_return co_yield and or not defined asm __asm __asm__ __volatile__ _Generic _Atomic
  _Alignof __try __except __finally __leave`);

const KEYWORDS = new Set(
  [TYPE_KEYWORDS, TAG_KEYWORDS, QUALIFIERS, SPECIFIERS, STATEMENT_KEYWORDS, OTHER_KEYWORDS].flatMap((each) => [
    ...each,
  ]),
);

export const isKeyword = (word: string): boolean => KEYWORDS.has(word);

/** Compiler extensions that mean nothing here, with their arguments if they have any. */
export const EXTENSIONS = words(`__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma __extension__
  __restrict __restrict__ __inline __inline__ __forceinline _Noreturn __cdecl __stdcall __fastcall __thread
  _Thread_local _Complex __complex__ _Nonnull _Nullable _Null_unspecified`);

export const TYPEOF = words('typeof __typeof __typeof__ typeof_unqual __typeof_unqual__');

const endsInLowerCase = (word: string): boolean => word.charCodeAt(word.length - 1) >= 97;

/** Spelled the way macros are: `EXPORT`, `GUARDED_BY`, `PyObject_HEAD`. Some types and constants are, too. */
export const looksLikeMacro = (word: string): boolean =>
  word.length > 2 &&
  !endsInLowerCase(word) &&
  /^(?:_*[A-Z][A-Z\d_]{2,}|[A-Za-z]+_[A-Z][A-Z\d_]{2,}|_[A-Z][a-z_]+_)$/.test(word);

/** Could be a macro that stands for an attribute, as `__init` does. */
export const mayBeAttribute = (word: string): boolean =>
  looksLikeMacro(word) || (word.startsWith('__') && !isKeyword(word) && !TYPEOF.has(word));

/** Of two macro-like words in a declaration, one like this is not the type. */
export const soundsLikeAttribute = (word: string): boolean =>
  /API|CALL|DECL|EXPORT|IMPORT|EXTERN|INLINE|CONST|STATIC|PUBLIC|ATTR|UNUSED|DEPRECATED|NO_?(?:RETURN|DISCARD|THROW)|^__/.test(
    word,
  );

export const soundsLikePointerQualifier = (word: string): boolean =>
  /_(?:non_?null|nullable|nullability_\w+|restrict)$/i.test(word);

/** A macro that may open or close a namespace. */
export const isNamespaceMacro = (word: string): boolean => /NAMESPACE|(?:^|_)NS(?:_|$)/.test(word);

/** Marks a word that `##` makes, and that therefore names nothing as it stands. */
export const PASTED = '$$';
