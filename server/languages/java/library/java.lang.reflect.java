package java.lang.reflect; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
import java.lang.annotation.*;
interface Type { String getTypeName(); }
interface ParameterizedType extends Type { Type getRawType(); Type getOwnerType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type { String getName(); Type[] getBounds(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); Annotation[] getAnnotations(); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
class Executable implements AnnotatedElement, Member {
  Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); Class<?>[] getExceptionTypes(); Type[] getGenericExceptionTypes();
  TypeVariable<?>[] getTypeParameters();
}
class Constructor<T> extends Executable { T newInstance(Object... args); }
class Method extends Executable { Object invoke(Object... args); Class<?> getReturnType(); Type getGenericReturnType(); }
class Field implements AnnotatedElement, Member { Object get(Object owner); Class<?> getType(); Type getGenericType(); }
