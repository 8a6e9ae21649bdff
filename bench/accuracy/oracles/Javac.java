// Prints what javac binds each identifier to, in the raw format of build-truth.mjs.
//   java Javac.java ROOT [JAR]...
// Overloads are separate symbols. `new T()` is a use of the type; constructors are not scored.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;

public class Javac extends TreePathScanner<Void, Void> {
  static JavacTask task;
  static Trees trees;
  static final Map<Element, Integer> ids = new LinkedHashMap<>();
  static final List<String> bindings = new ArrayList<>();

  final CompilationUnitTree unit;
  final String file;
  final String text;

  Javac(Path root, CompilationUnitTree unit) throws Exception {
    this.unit = unit;
    file = root.relativize(Path.of(unit.getSourceFile().toUri())).toString();
    text = unit.getSourceFile().getCharContent(true).toString();
  }

  static String kindOf(Element element) {
    return switch (element.getKind()) {
      case CLASS, INTERFACE, ENUM, RECORD, ANNOTATION_TYPE -> "type";
      case FIELD, ENUM_CONSTANT -> "field";
      case METHOD -> "method";
      case CONSTRUCTOR -> "constructor";
      default -> null;
    };
  }

  static int id(Element element) {
    return ids.computeIfAbsent(element, key -> ids.size());
  }

  int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  void emit(int offset, CharSequence name, String role, Element element) {
    if (offset < 0 || name.length() == 0 || !text.startsWith(name.toString(), offset)) return;
    long line = unit.getLineMap().getLineNumber(offset);
    long column = offset - unit.getLineMap().getStartPosition(line);
    String target = kindOf(element) == null ? "" : "\"" + id(element) + "\"";
    bindings.add("[\"%s\",%d,%d,\"%s\",[%s]]".formatted(file, line - 1, column, role, target));
  }

  /** The tree has no position for a declared name, so it is the first such word after `from`. */
  void declare(int from, Name name) {
    Element element = trees.getElement(getCurrentPath());
    if (element == null || from < 0 || end(getCurrentPath().getLeaf()) < 0) return;
    Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(text);
    if (word.find(from)) emit(word.start(), name, kindOf(element) == null ? "name" : "declaration", element);
  }

  void use(int offset, Name name) {
    Element element = trees.getElement(getCurrentPath());
    if (element == null || end(getCurrentPath().getLeaf()) < 0 || element.asType().getKind() == TypeKind.ERROR) return;
    if (Set.of("this", "super", "class").contains(name.toString())) return;
    String kind = kindOf(element);
    emit(offset, name, "field".equals(kind) || "method".equals(kind) ? "member" : "name", element);
  }

  @Override public Void visitClass(ClassTree tree, Void none) {
    declare(Math.max(start(tree), end(tree.getModifiers())), tree.getSimpleName());
    return super.visitClass(tree, none);
  }

  @Override public Void visitMethod(MethodTree tree, Void none) {
    if (tree.getReturnType() != null) declare(end(tree.getReturnType()), tree.getName());
    return super.visitMethod(tree, none);
  }

  @Override public Void visitVariable(VariableTree tree, Void none) {
    int afterType = tree.getType() == null ? -1 : end(tree.getType());
    boolean bracketsFollowName = afterType > 0 && text.substring(start(tree), afterType).contains(" " + tree.getName() + "[");
    declare(Math.max(start(tree), bracketsFollowName ? -1 : afterType), tree.getName());
    return super.visitVariable(tree, none);
  }

  @Override public Void visitIdentifier(IdentifierTree tree, Void none) {
    use(start(tree), tree.getName());
    return null;
  }

  @Override public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    use(end(tree) - tree.getIdentifier().length(), tree.getIdentifier());
    return super.visitMemberSelect(tree, none);
  }

  @Override public Void visitMemberReference(MemberReferenceTree tree, Void none) {
    use(end(tree) - tree.getName().length(), tree.getName());
    return super.visitMemberReference(tree, none);
  }

  static void addOverridden(ExecutableElement method, TypeMirror type, Set<Element> found) {
    for (TypeMirror base : task.getTypes().directSupertypes(type)) {
      if (base.getKind() != TypeKind.DECLARED) continue;
      for (Element member : task.getTypes().asElement(base).getEnclosedElements()) {
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        if (member instanceof ExecutableElement other && task.getElements().overrides(method, other, owner)) found.add(other);
      }
      addOverridden(method, base, found);
    }
  }

  /** Methods that override the same one can stand in for each other, so they are related too. */
  static Map<Element, Set<Element>> relations() {
    Map<Element, Set<Element>> families = new LinkedHashMap<>();
    for (Element element : ids.keySet()) {
      if (element.getKind() != ElementKind.METHOD) continue;
      Set<Element> bases = new LinkedHashSet<>(List.of(element));
      addOverridden((ExecutableElement) element, element.getEnclosingElement().asType(), bases);
      for (Element base : bases) {
        if (ids.containsKey(base)) families.computeIfAbsent(base, key -> new LinkedHashSet<>()).add(element);
      }
    }
    Map<Element, Set<Element>> related = new HashMap<>();
    families.forEach((base, family) -> {
      boolean isOurs = trees.getTree(base) != null;
      for (Element each : family) related.computeIfAbsent(each, key -> new LinkedHashSet<>()).addAll(isOurs ? family : Set.of(base));
    });
    return related;
  }

  public static void main(String[] args) throws Exception {
    Path root = Path.of(args[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<Path> paths = Files.walk(root).filter(path -> path.toString().matches(".*/\\w+\\.java")).sorted().toList();
    var sources = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromPaths(paths);
    // Third-party imports may be missing, and attribution has to go on regardless.
    var options = new ArrayList<>(List.of("-proc:none", "-XDshould-stop.ifError=FLOW"));
    if (args.length > 1) options.addAll(List.of("-cp", String.join(java.io.File.pathSeparator, List.of(args).subList(1, args.length))));
    task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, sources);
    trees = Trees.instance(task);
    var units = task.parse();
    task.analyze();
    for (CompilationUnitTree unit : units) new Javac(root, unit).scan(unit, null);

    var related = relations();
    String symbols = ids.keySet().stream().map(element -> {
      String others = related.getOrDefault(element, Set.of()).stream().map(each -> "\"" + id(each) + "\"").collect(Collectors.joining(","));
      return "\"%d\":{\"name\":\"%s\",\"kind\":\"%s\",\"related\":[%s]}".formatted(id(element), element.getSimpleName(), kindOf(element), others);
    }).collect(Collectors.joining(","));
    System.out.printf("{\"oracle\":\"javac %s\",\"columns\":\"utf-16\",\"symbols\":{%s},\"bindings\":[%s]}%n",
        Runtime.version().feature(), symbols, String.join(",", bindings));
  }
}
