// Prints what Roslyn binds each identifier to, in the raw format of build-truth.mjs.
//   dotnet oracle.dll ROOT REFERENCE_ASSEMBLIES
// Overloads are separate symbols. `new T()` and `[T]` are uses of the type; constructors are not scored.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = args[0];
var trees = Directory.GetFiles(root, "*.cs", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
    .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), path: Path.GetRelativePath(root, file))).ToList();
var references = Directory.GetFiles(args[1], "*.dll").Select(file => MetadataReference.CreateFromFile(file));
var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true);
var compilation = CSharpCompilation.Create("corpus", trees, references, options);

var ids = new Dictionary<ISymbol, string>(SymbolEqualityComparer.Default);
var families = new Dictionary<ISymbol, HashSet<string>>(SymbolEqualityComparer.Default);
var bindings = new List<object[]>();

static string KindOf(ISymbol symbol) => symbol switch
{
    INamedTypeSymbol { IsAnonymousType: false } => "type",
    { ContainingType.IsAnonymousType: true } or { ContainingType.IsTupleType: true } => null,
    IFieldSymbol or IPropertySymbol or IEventSymbol => "field",
    IMethodSymbol { MethodKind: MethodKind.LocalFunction } => "function",
    IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.ExplicitInterfaceImplementation } => "method",
    _ => null,
};

static ISymbol Plain(ISymbol symbol) => ((symbol as IMethodSymbol)?.ReducedFrom ?? symbol).OriginalDefinition;

static ISymbol Overridden(ISymbol symbol) =>
    (symbol as IMethodSymbol)?.OverriddenMethod ?? (symbol as IPropertySymbol)?.OverriddenProperty ?? (ISymbol)(symbol as IEventSymbol)?.OverriddenEvent;

string Id(ISymbol symbol) => ids.TryGetValue(symbol, out var id) ? id : ids[symbol] = ids.Count.ToString();

// Members that override or implement the same one can stand in for each other. Under a library's
// member, each is related to that member alone.
void Relate(ISymbol member, ISymbol top)
{
    (member, top) = (Plain(member), Plain(top));
    if (KindOf(member) == null || KindOf(top) == null) return;
    var key = top.Locations.Any(location => location.IsInSource) ? top : member;
    if (!families.TryGetValue(key, out var family)) families[key] = family = new();
    family.UnionWith(new[] { Id(member), Id(top) });
}

void RelateMembers(INamedTypeSymbol type)
{
    var wanted = type.AllInterfaces.SelectMany(each => each.GetMembers()).ToList();
    foreach (var each in wanted)
        if (type.FindImplementationForInterfaceMember(each) is { } found) Relate(found, each);
    foreach (var member in type.GetMembers())
        for (var top = Overridden(member); top != null; top = Overridden(top))
        {
            Relate(member, top);
            foreach (var each in wanted)
                if (SymbolEqualityComparer.Default.Equals(type.FindImplementationForInterfaceMember(each), top)) Relate(member, each);
        }
}

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var token in tree.GetRoot().DescendantTokens().Where(each => each.IsKind(SyntaxKind.IdentifierToken)))
    {
        var node = token.Parent;
        if (node is ConstructorDeclarationSyntax or DestructorDeclarationSyntax or IdentifierNameSyntax { IsVar: true }) continue;
        var symbol = node is SimpleNameSyntax ? model.GetSymbolInfo(node).Symbol : model.GetDeclaredSymbol(node);
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor }) symbol = symbol.ContainingType;
        if (symbol is null or IErrorTypeSymbol) continue;
        symbol = Plain(symbol);
        var kind = KindOf(symbol);
        var isKey = node.Parent is AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax } assignment && assignment.Left == node;
        var role = kind == null ? "name"
            : node is not SimpleNameSyntax ? "declaration"
            : kind is "field" or "method" ? (isKey ? "key" : "member")
            : symbol.Name.StartsWith(token.ValueText) ? "name" : "alias";
        if (role == "declaration" && symbol is INamedTypeSymbol type) RelateMembers(type);
        var at = token.GetLocation().GetLineSpan().StartLinePosition;
        bindings.Add(new object[] { tree.FilePath, at.Line, at.Character, role, kind == null ? new string[0] : new[] { Id(symbol) } });
    }
}

var related = families.Values.SelectMany(family => family.Select(id => (id, family))).ToLookup(each => each.id, each => each.family);
var symbols = ids.ToDictionary(
    each => each.Value,
    each => new { name = each.Key.Name, kind = KindOf(each.Key), related = related[each.Value].SelectMany(family => family).Distinct() });
var oracle = $"Roslyn {typeof(CSharpCompilation).Assembly.GetName().Version.ToString(2)}";
Console.WriteLine(JsonSerializer.Serialize(new { oracle, columns = "utf-16", symbols, bindings }));
