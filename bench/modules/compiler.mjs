// What the compiler resolves each import of a file to, under the project that an editor would open the file in.
import path from 'node:path';
import picomatch from 'picomatch';
import { parse } from 'yaml';

const named = (files, name) => files.filter((file) => path.basename(file) === name);

/** From the path of each link that an install would make, to its folder. */
function linksIn(ts, root, files) {
  const read = (file) => ts.readConfigFile(path.join(root, file), ts.sys.readFile).config ?? {};
  const manifests = named(files, 'package.json').map((file) => ({ dir: path.dirname(file), ...read(file) }));
  const links = new Map();
  const link = (from, name, to) => links.set(path.join(root, from, 'node_modules', name), path.join(root, to));
  for (const { dir, workspaces, dependencies, devDependencies } of manifests) {
    const pnpm = parse(ts.sys.readFile(path.join(root, dir, 'pnpm-workspace.yaml')) ?? '');
    const globs = pnpm?.packages ?? workspaces?.packages ?? workspaces ?? [];
    const matches = (list, member) =>
      list.some((glob) => picomatch.isMatch(member, path.join(glob.replace(/^!|\/$/g, ''))));
    const [excluded, included] = [true, false].map((wanted) => globs.filter((glob) => glob.startsWith('!') === wanted));
    for (const member of manifests.toReversed()) {
      const inner = path.relative(dir, member.dir) || '.';
      if (member.name && !inner.startsWith('..') && matches(included, inner) && !matches(excluded, inner))
        link(dir, member.name, member.dir);
    }
    for (const [name, version] of Object.entries({ ...dependencies, ...devDependencies })) {
      const place = /^(?:file:|link:|workspace:(?=\.))(.+)/.exec(version)?.[1];
      if (place) link(dir, name, path.join(dir, place));
    }
  }
  return links;
}

function hostWith(ts, links) {
  const follow = (file) => {
    const [link] = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [];
    return links.has(link) ? links.get(link) + file.slice(link.length) : file;
  };
  const folders = new Set(
    [...links.keys()].flatMap((link) => [path.dirname(link), link.replace(/\/@[^/]+\/[^/]+$/, '')]),
  );
  return {
    ...ts.sys,
    fileExists: (file) => ts.sys.fileExists(follow(file)),
    readFile: (file) => ts.sys.readFile(follow(file)),
    realpath: (file) => ts.sys.realpath(follow(file)),
    directoryExists: (dir) => folders.has(dir.replace(/\/$/, '')) || ts.sys.directoryExists(follow(dir)),
    onUnRecoverableConfigFileDiagnostic() {},
  };
}

function specifiersIn(ts, source) {
  const found = [];
  const visit = (node) => {
    const isCall =
      ts.isCallExpression(node) &&
      (node.expression.kind === ts.SyntaxKind.ImportKeyword || node.expression.escapedText === 'require');
    const literal = isCall
      ? node.arguments[0]
      : ts.isImportTypeNode(node)
        ? node.argument.literal
        : ts.isExternalModuleReference(node)
          ? node.expression
          : node.moduleSpecifier;
    if (literal && ts.isStringLiteralLike(literal)) found.push(literal);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return found;
}

/** `files` are the repository's paths. Gives a function from a file and its text to its imports. */
export function compilerFor(ts, root, files) {
  const host = hostWith(ts, linksIn(ts, root, files));
  const projects = new Map();
  const withCache = (options) => ({ options, cache: ts.createModuleResolutionCache(root, (name) => name, options) });
  const loose = withCache({ module: ts.ModuleKind.Preserve, customConditions: ['node'], allowJs: true });

  function projectAt(config) {
    if (!projects.has(config)) {
      const parsed = host.fileExists(config) ? ts.getParsedCommandLineOfConfigFile(config, {}, host) : undefined;
      projects.set(config, parsed && { ...parsed, ...withCache(parsed.options), owned: new Set(parsed.fileNames) });
    }
    return projects.get(config);
  }

  /** A file that no project includes gets the nearest. */
  function projectOf(file) {
    const around = [];
    for (let dir = path.dirname(file); dir.startsWith(root); dir = path.dirname(dir)) {
      const own = ['tsconfig.json', 'jsconfig.json'].flatMap((name) => projectAt(path.join(dir, name)) ?? []);
      const references = own.flatMap((each) => each.projectReferences ?? []);
      around.push(...own, ...references.flatMap((each) => projectAt(ts.resolveProjectReferencePath(each)) ?? []));
    }
    return around.find(({ owned }) => owned.has(file)) ?? around[0] ?? loose;
  }

  return (relative, text) => {
    const file = path.join(root, relative);
    const { options, cache } = projectOf(file);
    const impliedNodeFormat = ts.getImpliedNodeFormatForFile(file, cache.getPackageJsonInfoCache(), host, options);
    const source = ts.createSourceFile(
      file,
      text,
      { languageVersion: ts.ScriptTarget.Latest, impliedNodeFormat },
      true,
    );
    return specifiersIn(ts, source).map((literal) => {
      const mode = ts.getModeForUsageLocation(source, literal, options);
      const { resolvedModule } = ts.resolveModuleName(literal.text, file, options, host, cache, undefined, mode);
      const target = resolvedModule && path.relative(root, host.realpath(resolvedModule.resolvedFileName));
      return { specifier: literal.text, offset: literal.getStart() + 1, target };
    });
  };
}
