// Prints what the TypeScript compiler binds each identifier to, in the raw format of build-truth.mjs.
//   node tsc.mjs TYPESCRIPT_PACKAGE_DIR ROOT [application]
// In an application the config's `types` are read, and the keys of object literals are symbols.
// A few of the compiler's internal helpers are used, which is why its version is pinned.
import { createRequire } from 'node:module';
import path from 'node:path';

const [compilerDir, root, isApplication] = process.argv.slice(2);
const ts = createRequire(import.meta.url)(compilerDir);
const config = ts.parseJsonConfigFileContent(
  ts.readConfigFile(path.join(root, 'tsconfig.json'), ts.sys.readFile).config,
  ts.sys,
  root,
);
const program = ts.createProgram(config.fileNames, { ...config.options, ...(!isApplication && { types: [] }) });
const checker = program.getTypeChecker();

const symbols = {};
const bindings = [];
/** The keys that are used outside the outermost function that has their literal. */
const reachedKeys = new Set();

const isName = (node) => ts.isIdentifier(node) || ts.isPrivateIdentifier(node);
const isParameterProperty = (node) => ts.isParameterPropertyDeclaration(node, node.parent);
const isMember = (decl) =>
  ts.isClassElement(decl) || ts.isTypeElement(decl) || ts.isEnumMember(decl) || isParameterProperty(decl);
const isKey = (decl) => Boolean(decl.parent) && ts.isObjectLiteralExpression(decl.parent);
const idOf = (node) => `${node.getSourceFile().fileName}:${node.pos}:${node.kind}`;

/** The type alias whose body is this type literal, alone or in a union or intersection. */
function aliasOf({ parent }) {
  if (ts.isUnionTypeNode(parent) || ts.isIntersectionTypeNode(parent) || ts.isParenthesizedTypeNode(parent))
    return aliasOf(parent);
  return ts.isTypeAliasDeclaration(parent) ? parent : undefined;
}

/** The kind of a declaration that counts as a symbol; undefined for locals, anonymous members and the like. */
function kindOf(decl) {
  if (!decl.name || !isName(decl.name)) return undefined;
  if (isKey(decl)) return isApplication ? 'property' : undefined;
  if (isMember(decl)) {
    if (ts.isTypeLiteralNode(decl.parent) && !aliasOf(decl.parent)) return undefined;
    return ts.isMethodDeclaration(decl) || ts.isMethodSignature(decl) ? 'method' : 'field';
  }
  if (ts.isVariableDeclaration(decl) || ts.isBindingElement(decl)) {
    const statement = ts.getRootDeclaration(decl).parent.parent;
    return ts.isVariableStatement(statement) &&
      (ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent))
      ? 'variable'
      : undefined;
  }
  if (ts.isFunctionDeclaration(decl)) return 'function';
  if (ts.isModuleDeclaration(decl)) return ts.isGlobalScopeAugmentation(decl) ? undefined : 'namespace';
  if (
    ts.isClassDeclaration(decl) ||
    ts.isInterfaceDeclaration(decl) ||
    ts.isTypeAliasDeclaration(decl) ||
    ts.isEnumDeclaration(decl)
  )
    return 'type';
  return undefined;
}

/** The declarations of the members that a member overrides or implements, directly or not. */
function overridden(decl) {
  const found = new Set();
  const visit = (owner) => {
    for (const base of ts.getAllSuperTypeNodes(owner)) {
      const type = checker.getTypeAtLocation(base);
      const holder = ts.isStatic(decl) && type.symbol ? checker.getTypeOfSymbol(type.symbol) : type;
      checker.getPropertyOfType(holder, decl.name.text)?.declarations?.forEach((inherited) => found.add(inherited));
      type.symbol?.declarations?.forEach(visit);
    }
  };
  const owner = isParameterProperty(decl) ? decl.parent.parent : decl.parent;
  checker.getTypeAtLocation(owner).symbol?.declarations?.forEach(visit);
  return [...found].filter(kindOf);
}

/**
 * Registers the symbol of a declaration. A value and a type that share a name are two symbols of one
 * group, and so are the namesake members of a type alias's alternatives.
 */
function symbolId(decl) {
  if (isKey(decl)) {
    symbols[idOf(decl)] ??= { name: decl.name.text, kind: 'property' };
    return idOf(decl);
  }
  const merged = (checker.getSymbolAtLocation(decl.name)?.declarations ?? []).filter(kindOf);
  const meaning = merged
    .map(ts.getMeaningFromDeclaration)
    .reduce((all, one) => (all & one ? all | one : all), ts.getMeaningFromDeclaration(decl));
  const id = idOf(merged.find((other) => ts.getMeaningFromDeclaration(other) & meaning) ?? decl);
  if (!symbols[id]) {
    const scope = ts.isTypeLiteralNode(decl.parent) ? aliasOf(decl.parent) : (merged[0] ?? decl);
    symbols[id] = { name: decl.name.text, kind: kindOf(decl), group: `${idOf(scope)}:${decl.name.text}` };
    if (isMember(decl)) symbols[id].related = overridden(decl).map(symbolId);
  }
  return id;
}

/** Members that override the same member can stand in for each other, so they are related too. */
function relateSiblings() {
  const overriders = {};
  for (const [id, { related = [] }] of Object.entries(symbols))
    for (const base of related) (overriders[base] ??= []).push(id);
  for (const siblings of Object.values(overriders)) for (const id of siblings) symbols[id].related.push(...siblings);
}

function outermostFunction(node) {
  const inner = ts.findAncestor(node.parent, ts.isFunctionLike);
  return inner && (outermostFunction(inner) ?? inner);
}

function emit(node, role, declarations = []) {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  for (const key of role === 'optional' || role === 'declaration' ? [] : declarations.filter(isKey)) {
    const home = outermostFunction(key.parent);
    if (!home || outermostFunction(node) !== home) reachedKeys.add(idOf(key));
  }
  bindings.push([path.relative(root, file.fileName), line, character, role, declarations.filter(kindOf).map(symbolId)]);
}

const resolve = (symbol) => (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const declarationsOf = (symbol) => resolve(symbol)?.declarations ?? [];
const propertyOf = (type, name) =>
  (type.isUnion() ? type.types : [type]).flatMap((part) =>
    declarationsOf(checker.getPropertyOfType(checker.getApparentType(part), name)),
  );

/** The declared fields that the key of an object-literal element or JSX attribute is checked against. */
function keyTargets(element) {
  const type = checker.getContextualType(element.parent);
  const bound = type
    ? ts.getPropertySymbolsFromContextualType(element, checker, type, false).flatMap(declarationsOf)
    : [];
  // Also acceptable: other members of a union, and the constraint of an inferred type parameter.
  const constraint = checker.getContextualType(element.parent, ts.ContextFlags.Completions);
  const possible = [type, constraint].flatMap((each) => (each ? propertyOf(each, element.name.text) : []));
  return { bound, possible };
}

/** Whether the nearest contextual type around an expression is `any`, as under a missing import. */
function inUntypedContext(node) {
  for (; node && !ts.isVariableDeclaration(node); node = node.parent) {
    const type = (ts.isExpression(node) || ts.isJsxAttributes(node)) && checker.getContextualType(node);
    if (type) return Boolean(type.flags & ts.TypeFlags.Any);
    if (ts.isJsxAttributes(node)) return true;
  }
  return Boolean(node?.type && checker.getTypeFromTypeNode(node.type).flags & ts.TypeFlags.Any);
}

function emitKey(name) {
  const context = keyTargets(name.parent);
  const others = (decls) => (isApplication ? decls.filter((decl) => decl !== name.parent) : decls);
  const [bound, possible] = [others(context.bound), others(context.possible)];
  const isOwnContext = bound.length === 0 && context.bound.length > 0;
  if (kindOf(name.parent)) emit(name, 'declaration', [name.parent]);
  if (bound.some(kindOf) || !(isOwnContext || inUntypedContext(name.parent.parent))) emit(name, 'key', bound);
  if (possible.some(kindOf)) emit(name, 'optional', possible);
}

function emitUse(node, declarations, otherwise = 'name') {
  if (declarations.length === 0) return;
  const meaning = ts.getMeaningFromLocation(node);
  const meant = declarations.filter((decl) => ts.getMeaningFromDeclaration(decl) & meaning);
  const targets = (meant.length ? meant : declarations).filter(kindOf);
  if (targets.length === 0) emit(node, otherwise);
  else if (!isMember(targets[0]) && !isKey(targets[0]))
    emit(node, targets[0].name.text === node.text ? 'name' : 'alias', targets);
  else
    emit(
      node,
      'member',
      targets.filter((decl) => decl.name.text === node.text),
    );
  // A property of an object literal may also be reported for the field that its key fills.
  for (const decl of declarations) {
    if (decl.parent && ts.isObjectLiteralExpression(decl.parent) && decl.name && isName(decl.name)) {
      const { bound, possible } = keyTargets(decl);
      emit(node, 'optional', [...bound, ...possible]);
    }
  }
}

function visitName(node) {
  const { parent } = node;
  const declarations = () => declarationsOf(checker.getSymbolAtLocation(node));

  if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent) || ts.isImportClause(parent)) {
    const targets = declarationsOf(checker.getSymbolAtLocation(parent.name));
    const required =
      !ts.isImportClause(parent) && node === (parent.propertyName ?? parent.name) && node.text !== 'default';
    if (required) emitUse(node, targets);
    else if (targets.length) emit(node, 'optional', targets);
  } else if (ts.isImportEqualsDeclaration(parent) && node === parent.name) {
    emit(node, 'optional', declarations());
  } else if (ts.isBindingElement(parent) && node !== parent.initializer) {
    if (
      ts.isObjectBindingPattern(parent.parent) &&
      !parent.dotDotDotToken &&
      node === (parent.propertyName ?? parent.name)
    ) {
      emitUse(node, propertyOf(checker.getTypeAtLocation(parent.parent), node.text), 'member');
    } else if (!kindOf(parent)) emit(node, 'name');
    if (node === parent.name && kindOf(parent)) emit(node, 'declaration', [parent]);
  } else if (node === parent.name && (ts.isObjectLiteralExpression(parent.parent) || ts.isJsxAttribute(parent))) {
    if (ts.isShorthandPropertyAssignment(parent))
      emitUse(node, declarationsOf(checker.getShorthandAssignmentValueSymbol(parent)));
    if (ts.isAssignmentTarget(parent.parent))
      emitUse(node, declarationsOf(checker.getPropertySymbolOfDestructuringAssignment(node)), 'member');
    else emitKey(node);
  } else if (ts.isDeclarationName(node)) {
    if (kindOf(parent)) emit(node, 'declaration', [parent]);
    else emit(node, isMember(parent) ? 'member' : 'name');
  } else if (ts.isPropertyAccessExpression(parent) && node === parent.name) {
    emitUse(node, declarations(), 'member');
  } else if (declarations().some((decl) => decl.parent && isParameterProperty(decl))) {
    emit(node, 'optional', declarations()); // the parameter, not the property that it declares
  } else {
    emitUse(node, declarations());
  }
}

function visit(node) {
  if (isName(node)) visitName(node);
  else ts.forEachChild(node, visit);
}

for (const file of config.fileNames) visit(program.getSourceFile(file));
relateSiblings();

// A key that is never reached is no symbol. One that is needs no row to say that it fills nothing.
const isUnreached = (id) => symbols[id].kind === 'property' && !reachedKeys.has(id);
const placeOf = ([file, line, column]) => `${file}:${line}:${column}`;
const rows = bindings.filter(([, , , role, [id]]) => role !== 'declaration' || !id || !isUnreached(id));
const declared = new Set(rows.filter(([, , , role]) => role === 'declaration').map(placeOf));
const telling = rows.filter((row) => row[3] !== 'key' || row[4].length > 0 || !declared.has(placeOf(row)));
console.log(JSON.stringify({ oracle: `typescript ${ts.version}`, columns: 'utf-16', symbols, bindings: telling }));
