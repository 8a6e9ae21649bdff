package javax.lang.model.element; import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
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
  TypeMirror getReturnType(); List<VariableElement> getParameters(); List<TypeMirror> getThrownTypes();
  List<TypeParameterElement> getTypeParameters();
}
