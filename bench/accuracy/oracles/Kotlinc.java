// Prints what the Kotlin compiler binds each name of the Kotlin files to, in the raw format of build-truth.mjs.
//   java -cp kotlin-compiler.jar Kotlinc.java ROOT [JAR]...
// It uses the compiler's K1 front end, which goes on past a missing library and says what each name is bound to.
// Overloads are separate symbols. Constructing a type is a use of it, and constructors are not scored. A Java getter or
// setter is used by its property's name. Of Java files only the declarations are listed.
import com.intellij.openapi.util.Disposer;
import com.intellij.psi.*;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.ResolvedCall;
import org.jetbrains.kotlin.resolve.calls.util.*;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;
import org.jetbrains.kotlin.synthetic.SyntheticJavaPropertyDescriptor;
import org.jetbrains.kotlin.types.KotlinType;
import org.jetbrains.kotlin.types.KotlinTypeKt;
import org.jetbrains.kotlin.types.error.ErrorUtils;

@SuppressWarnings("deprecation")
public class Kotlinc {
  static Path root;
  static BindingContext context;
  static final Map<PsiElement, Integer> ids = new LinkedHashMap<>();
  static final Map<PsiElement, Set<PsiElement>> families = new LinkedHashMap<>();
  static final Map<PsiFile, int[]> lineStarts = new HashMap<>();
  static final Map<String, Integer> functionNames = new HashMap<>();
  static final List<String> bindings = new ArrayList<>();

  /** Null for what is no symbol: a local, a parameter, a constructor. */
  static String kindOf(PsiElement element) {
    if (!(element instanceof PsiNameIdentifierOwner named) || named.getNameIdentifier() == null) return null;
    if (element instanceof KtEnumEntry || element instanceof PsiField) return "field";
    if (element instanceof KtClassOrObject || element instanceof KtTypeAlias) return "type";
    if (element instanceof PsiClass) return element instanceof PsiTypeParameter ? null : "type";
    if (element instanceof PsiMethod method) return method.isConstructor() ? null : "method";
    if (element instanceof KtParameter parameter) return parameter.hasValOrVar() ? "field" : null;
    if (element instanceof KtNamedFunction function) return function.isLocal() && !(element.getParent() instanceof KtClassBody) ? null : function.isTopLevel() ? "function" : "method";
    if (element instanceof KtProperty property) return property.isTopLevel() ? "variable" : property.isMember() ? "field" : null;
    return null;
  }

  static String quoted(PsiElement element) {
    return "\"" + ids.computeIfAbsent(element, key -> ids.size()) + "\"";
  }

  static void emit(PsiElement name, String role, Collection<PsiElement> targets) {
    PsiFile file = name.getContainingFile();
    int[] starts = lineStarts.computeIfAbsent(file, key -> {
      String text = key.getText();
      return IntStream.rangeClosed(0, text.length()).filter(at -> at == 0 || text.charAt(at - 1) == '\n').toArray();
    });
    int offset = name.getTextOffset() + (name.getText().startsWith("`") ? 1 : 0);
    int found = Arrays.binarySearch(starts, offset);
    int line = found >= 0 ? found : -found - 2;
    String list = targets.stream().map(Kotlinc::quoted).collect(Collectors.joining(","));
    Path path = root.relativize(Path.of(file.getVirtualFile().getPath()));
    bindings.add("[\"%s\",%d,%d,\"%s\",[%s]]".formatted(path, line, offset - starts[line], role, list));
  }

  static PsiElement sourceOf(DeclarationDescriptor descriptor) {
    PsiElement element = DescriptorToSourceUtils.getSourceFromDescriptor(descriptor);
    return kindOf(element) != null && element.getContainingFile().getVirtualFile().getPath().startsWith(root + "/") ? element : null;
  }

  /** What the name spells, where the compiler has made something of its own for it. */
  static DeclarationDescriptor written(DeclarationDescriptor target, KtSimpleNameExpression name) {
    if (target instanceof TypeAliasConstructorDescriptor alias) return alias.getTypeAliasDescriptor();
    if (target instanceof SamConstructorDescriptor sam) return sam.getBaseDescriptorForSynthetic();
    if (target instanceof ConstructorDescriptor constructor) return constructor.getConstructedClass();
    if (target instanceof FakeCallableDescriptorForObject object) return object.getReferencedDescriptor();
    if (target instanceof ImportedFromObjectCallableDescriptor<?> imported) return imported.getCallableFromObject();
    if (target instanceof SyntheticJavaPropertyDescriptor property) {
      PsiElement whole = name.getParent() instanceof KtQualifiedExpression dot && dot.getSelectorExpression() == name ? dot : name;
      boolean isSet = whole.getParent() instanceof KtBinaryExpression binary && binary.getLeft() == whole
          && KtTokens.ALL_ASSIGNMENTS.contains(binary.getOperationToken())
          || whole.getParent() instanceof KtUnaryExpression unary && KtTokens.INCREMENT_AND_DECREMENT.contains(unary.getOperationToken());
      return isSet && property.getSetMethod() != null ? property.getSetMethod() : property.getGetMethod();
    }
    if (target instanceof org.jetbrains.kotlin.descriptors.synthetic.SyntheticMemberDescriptor<?> synthetic)
      return synthetic.getBaseDescriptorForSynthetic();
    return target;
  }

  /** A type of a missing library takes every value, so the choice of an overload that has one says nothing. */
  static boolean isGuessed(ResolvedCall<?> call) {
    CallableDescriptor target = call.getResultingDescriptor();
    if (functionNames.getOrDefault(target.getName().asString(), 0) < 2) return false;
    if (target.getExtensionReceiverParameter() != null && call.getExtensionReceiver() != null
        && isGuessed(call.getExtensionReceiver().getType(), target.getExtensionReceiverParameter().getType())) return true;
    return call.getValueArguments().entrySet().stream().anyMatch(entry -> entry.getValue().getArguments().stream().anyMatch(argument ->
        argument.getArgumentExpression() != null && isGuessed(context.getType(argument.getArgumentExpression()), entry.getKey().getType())));
  }

  static boolean isGuessed(KotlinType given, KotlinType wanted) {
    return given != null && KotlinTypeKt.isError(given) != KotlinTypeKt.isError(wanted);
  }

  static void use(KtSimpleNameExpression name) {
    if (name.getIdentifier() == null) return;
    DeclarationDescriptor one = context.get(BindingContext.SHORT_REFERENCE_TO_COMPANION_OBJECT, name);
    if (one == null) one = context.get(BindingContext.REFERENCE_TARGET, name);
    boolean isImport = PsiTreeUtil.getParentOfType(name, KtImportDirective.class) != null;
    var all = one != null ? List.of(one) : isImport ? context.get(BindingContext.AMBIGUOUS_REFERENCE_TARGET, name) : null;
    var call = CallUtilKt.getResolvedCall(name, context);
    if (all == null || all.stream().anyMatch(ErrorUtils::isError)) return;
    if (call != null && call.getStatus().name().startsWith("RECEIVER_")) return;
    if (call != null && isGuessed(call)) return;
    Set<PsiElement> targets = new LinkedHashSet<>();
    for (DeclarationDescriptor each : all) {
      DeclarationDescriptor target = written(each, name).getOriginal();
      if (target instanceof CallableMemberDescriptor member && member.getKind() == CallableMemberDescriptor.Kind.SYNTHESIZED) continue;
      for (DeclarationDescriptor real : DescriptorToSourceUtils.getEffectiveReferencedDescriptors(target))
        if (sourceOf(real) != null && targets.isEmpty() | isImport) targets.add(sourceOf(real));
    }
    PsiElement first = targets.stream().findFirst().orElse(null);
    boolean isMember = first != null && Set.of("field", "method").contains(kindOf(first));
    boolean isKey = name.getParent() instanceof KtValueArgumentName;
    boolean isAlias = first != null && !name.getReferencedName().equals(((PsiNamedElement) first).getName());
    emit(name.getIdentifier(), isMember ? (isKey ? "key" : "member") : isAlias ? "alias" : "name", targets);
  }

  static void declare(PsiNameIdentifierOwner element) {
    if (kindOf(element) == null) return;
    emit(element.getNameIdentifier(), "declaration", List.of(element));
    DeclarationDescriptor descriptor = element instanceof KtParameter parameter
        ? context.get(BindingContext.PRIMARY_CONSTRUCTOR_PARAMETER, parameter)
        : context.get(BindingContext.DECLARATION_TO_DESCRIPTOR, element);
    List<PsiElement> bases = new ArrayList<>(List.of(element));
    if (descriptor instanceof CallableMemberDescriptor member)
      DescriptorUtils.getAllOverriddenDeclarations(member).stream().map(each -> sourceOf(each.getOriginal())).filter(Objects::nonNull).forEach(bases::add);
    for (PsiElement base : bases) families.computeIfAbsent(base, key -> new LinkedHashSet<>(List.of(key))).add(element);
  }

  static void count(PsiElement element) {
    boolean isOverride = element instanceof KtNamedFunction function && function.hasModifier(KtTokens.OVERRIDE_KEYWORD);
    if (!isOverride && (element instanceof KtNamedFunction || element instanceof PsiMethod))
      functionNames.merge(((PsiNamedElement) element).getName(), 1, Integer::sum);
    for (PsiElement child = element.getFirstChild(); child != null; child = child.getNextSibling()) count(child);
  }

  static void scan(PsiElement element) {
    if (element instanceof KtSimpleNameExpression name) use(name);
    if (element instanceof PsiNameIdentifierOwner named) declare(named);
    for (PsiElement child = element.getFirstChild(); child != null; child = child.getNextSibling()) scan(child);
  }

  public static void main(String[] args) throws Exception {
    root = Path.of(args[0]).toRealPath();
    List<Path> javaFiles = Files.walk(root).filter(path -> path.toString().endsWith(".java")).sorted().toList();
    var config = new CompilerConfiguration();
    config.put(CommonConfigurationKeys.MODULE_NAME, "corpus");
    config.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    config.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    config.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
        LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE, Map.of(AnalysisFlags.getSkipMetadataVersionCheck(), true), Map.of()));
    ContentRootsKt.addKotlinSourceRoots(config, Files.walk(root).map(Path::toString).filter(path -> path.endsWith(".kt")).sorted().toList());
    for (Path file : javaFiles) JvmContentRootsKt.addJavaSourceRoot(config, file.toFile());
    for (String jar : List.of(args).subList(1, args.length)) JvmContentRootsKt.addJvmClasspathRoot(config, new File(jar));
    var env = KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), config, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var trace = new NoScopeRecordCliBindingTrace(env.getProject());
    context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
        env.getProject(), env.getSourceFiles(), trace, config, env::createPackagePartProvider).getBindingContext();

    List<PsiFile> files = new ArrayList<>(env.getSourceFiles());
    for (Path file : javaFiles) files.add(PsiManager.getInstance(env.getProject()).findFile(env.findLocalFile(file.toString())));
    files.forEach(Kotlinc::count);
    files.forEach(Kotlinc::scan);

    // Members that override the same one can stand in for each other, so they are related too.
    Map<PsiElement, Set<PsiElement>> related = new HashMap<>();
    for (var family : families.values()) for (var each : family) related.computeIfAbsent(each, key -> new LinkedHashSet<>()).addAll(family);
    String symbols = List.copyOf(ids.keySet()).stream().map(element -> {
      String others = related.getOrDefault(element, Set.of()).stream().map(Kotlinc::quoted).collect(Collectors.joining(","));
      String name = ((PsiNamedElement) element).getName().replaceAll("[\"\\\\]", "\\\\$0");
      return "%s:{\"name\":\"%s\",\"kind\":\"%s\",\"related\":[%s]}".formatted(quoted(element), name, kindOf(element), others);
    }).collect(Collectors.joining(","));
    System.out.printf("{\"oracle\":\"kotlinc %s\",\"columns\":\"utf-16\",\"symbols\":{%s},\"bindings\":[%s]}%n",
        KotlinCompilerVersion.getVersion(), symbols, String.join(",", bindings));
    System.exit(0);
  }
}
