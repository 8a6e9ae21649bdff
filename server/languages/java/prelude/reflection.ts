// Models of reflection and of the compiler's view of a program, which frameworks and annotation processors use.
import { returning } from './notation.ts';

export const REFLECTION_PACKAGES = {
  'java.lang.annotation': 'interface Annotation { Class<?> annotationType(); }',
  'java.lang.reflect': `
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
    class Field implements AnnotatedElement, Member { Object get(Object owner); Class<?> getType(); Type getGenericType(); }`,
  'javax.lang.model.element': `
    import javax.lang.model.type.*;
    enum Modifier {} enum ElementKind {}
    interface Name extends CharSequence {}
    interface AnnotationMirror { DeclaredType getAnnotationType(); Map<ExecutableElement, AnnotationValue> getElementValues(); }
    interface Element {
      TypeMirror asType(); ElementKind getKind(); Name getSimpleName(); Set<Modifier> getModifiers(); Element getEnclosingElement();
      List<Element> getEnclosedElements(); List<AnnotationMirror> getAnnotationMirrors(); <A> A getAnnotation(Class<A> type);
    }
    interface PackageElement extends Element { Name getQualifiedName(); }
    interface VariableElement extends Element { Object getConstantValue(); }
    interface TypeParameterElement extends Element { List<TypeMirror> getBounds(); }
    interface TypeElement extends Element {
      Name getQualifiedName(); TypeMirror getSuperclass(); List<TypeMirror> getInterfaces(); List<TypeParameterElement> getTypeParameters();
    }
    interface ExecutableElement extends Element {
      TypeMirror getReturnType(); List<VariableElement> getParameters(); List<TypeMirror> getThrownTypes(); List<TypeParameterElement> getTypeParameters();
    }`,
  'javax.lang.model.type': `
    import javax.lang.model.element.*;
    enum TypeKind {}
    interface TypeMirror { TypeKind getKind(); }
    interface PrimitiveType extends TypeMirror {} interface NoType extends TypeMirror {} interface NullType extends TypeMirror {}
    interface ArrayType extends TypeMirror { TypeMirror getComponentType(); }
    interface DeclaredType extends TypeMirror { Element asElement(); TypeMirror getEnclosingType(); List<TypeMirror> getTypeArguments(); }
    interface ErrorType extends DeclaredType {}
    interface TypeVariable extends TypeMirror { Element asElement(); TypeMirror getUpperBound(); TypeMirror getLowerBound(); }
    interface WildcardType extends TypeMirror { TypeMirror getExtendsBound(); TypeMirror getSuperBound(); }
    interface ExecutableType extends TypeMirror { TypeMirror getReturnType(); List<TypeMirror> getParameterTypes(); List<TypeMirror> getThrownTypes(); }`,
  'javax.lang.model.util': `
    import javax.lang.model.element.*; import javax.lang.model.type.*;
    interface Elements { ${returning('TypeElement', 'getTypeElement')} PackageElement getPackageOf(Element element); }
    interface Types {
      Element asElement(TypeMirror type); ${returning('TypeMirror', 'erasure asMemberOf')} ${returning('DeclaredType', 'getDeclaredType')}
      ${returning('ArrayType', 'getArrayType')} ${returning('PrimitiveType', 'getPrimitiveType')} ${returning('NoType', 'getNoType')}
      ${returning('WildcardType', 'getWildcardType')} NullType getNullType();
    }`,
};
