// Vue, Svelte and Astro components. The scripts and the template are translated into one TypeScript
// module, which is read like any other, and what it gives is then moved to its place in the file.
// The component is the file's default export, a function whose body is the template.
import { LimitError } from '../../../../server/model/limits.ts';
import { NO_EXPR } from '../../../../server/model/expr.ts';
import { DeclFlag, ParameterFlag } from '../../../../server/model/kinds.ts';
import { FactsBuilder, MODULE, type Range } from '../../../facts/builder.ts';
import type { Parse } from '../../../syntax/parser.ts';
import { ROOT, type Node } from '../../../syntax/tree.ts';
import { Docs } from '../jsdoc.ts';
import { publish, PUBLIC } from '../modules.ts';
import { parseScript } from '../repairs.ts';
import { statement } from '../statements.ts';
import { typeParameters } from '../types.ts';
import { Context } from '../context.ts';
import { bindImplicitNames, enterVueTemplate, propsOf, type Framework } from './bindings.ts';
import { writeBraces } from './braces.ts';
import { scanMarkup, type Tag, type Token } from '../../../templates/markup.ts';
import { declareNotice } from '../../../templates/renderings.ts';
import { Published } from '../terms.ts';
import { Macros } from './macros.ts';
import { Translation } from './translation.ts';
import { writeVue } from './vue.ts';

const FRONT_MATTER = /^\s*---[ \t]*\r?\n([^]*?)^---[ \t]*$/dm;

const valueOf = (out: Translation, tag: Tag | undefined, wanted: string): Range | undefined =>
  tag?.attributes.find(({ name }) => out.slice(name) === wanted)?.value;

function attribute(out: Translation, tag: Tag | undefined, wanted: string): string {
  const value = valueOf(out, tag, wanted);
  return value ? out.slice(value) : '';
}

const tagsNamed = (out: Translation, tokens: readonly Token[], name: string): Tag[] =>
  tokens.filter((token): token is Tag => token.kind === 'open' && out.slice(token.name) === name);

function translate(text: string, framework: Framework) {
  const out = new Translation(text);
  const matter = framework === 'astro' && /^\s*---/.test(text) ? FRONT_MATTER.exec(text)?.indices : undefined;
  const tokens = scanMarkup(text, matter?.[0]![1] ?? 0, framework === 'vue' ? 'double' : 'single');
  const scripts = tagsNamed(out, tokens, 'script').filter((tag) =>
    /^(|module|text\/\w+script)$/.test(attribute(out, tag, 'type')),
  );
  const languages = scripts.map((tag) => attribute(out, tag, 'lang'));
  if (languages.some((language) => !/^([jt]sx?|typescript|)$/.test(language))) {
    throw new LimitError('its script is neither JavaScript nor TypeScript');
  }

  const ranges: Range[] = scripts.flatMap(({ raw }) => raw ?? []);
  if (matter) ranges.unshift({ start: matter[1]![0], end: matter[1]![1] });
  const [generics] = scripts.flatMap((tag) => valueOf(out, tag, framework === 'vue' ? 'generic' : 'generics') ?? []);
  if (generics) out.write('type _<', generics, '\n>=0;');
  for (const range of ranges) out.write(range, '\n;');
  const templateAt = out.text.length;
  const template = tagsNamed(out, tokens, 'template')[0];
  const isForeign = framework === 'vue' && !/^(html|)$/.test(attribute(out, template, 'lang'));
  out.write('{');
  if (framework !== 'vue') writeBraces(out, tokens);
  const refs = framework === 'vue' && !isForeign ? writeVue(out, tokens) : new Map<string, string>();
  out.write('}');
  return {
    out,
    templateAt,
    refs,
    isGeneric: generics !== undefined,
    /** A template in another language, such as Pug, could hide any use. */
    unread: isForeign ? template!.name.start : undefined,
    hasJsx: framework === 'astro' || languages.some((language) => language.endsWith('x')),
    isJavaScript: framework !== 'astro' && !languages.some((language) => language.startsWith('t')),
  };
}

/** The type parameters of a generic component are in scope in all of its file. */
function componentParameters(x: Context, node: Node): void {
  const holder = x.anonymous('block', node);
  x.parent = holder.index;
  typeParameters(x, holder, node);
  x.parent = MODULE;
}

export function readComponent(text: string, framework: Framework, parseTs: Parse, parseTsx: Parse): FactsBuilder {
  const { out, templateAt, refs, isGeneric, unread, hasJsx, isJavaScript } = translate(text, framework);
  const tree = parseScript(out.text, hasJsx ? parseTsx : parseTs, hasJsx);
  const b = new FactsBuilder(tree);
  const x = new Context(b, out.text, isJavaScript);
  if (isJavaScript) x.docs = new Docs(x, parseTsx);
  x.isModule = true;
  x.docs?.declareAll();
  const macros = framework === 'vue' ? new Macros(x) : undefined;
  const nodes = tree.children(ROOT);
  if (isGeneric && nodes.length > 0) componentParameters(x, nodes.shift()!);
  // A snippet that a script exports is written beside the template.
  const isScript = (node: Node) => tree.start(node) < templateAt || tree.type(node) === 'function_declaration';
  for (const node of nodes.filter(isScript)) statement(x, node, x.placement(node), true);

  const props = propsOf(x, framework);
  const [events, exposed] = macros ? [macros.events(), macros.exposed()] : [NO_EXPR, NO_EXPR];
  if (macros) declareNotice(b, { start: 0, end: 0 }, [Published.component]);
  let component = b.decls.find(
    ({ name, kind, parentIndex }) => name === 'default' && kind !== 'export' && parentIndex === MODULE,
  );
  if (!component && !b.decls.some(({ name, kind }) => name === 'default' && kind === 'export')) {
    component = x.declare('function', { start: 0, end: out.text.length }, 0, { name: 'default', flags: PUBLIC });
    component.bodyStart = 0;
    const parts = Object.entries(macros ? { props, events, exposed } : { props });
    component.params = parts.map(([name, type]) => b.parameter(name, type, ParameterFlag.Optional));
  }

  if (component) component.flags |= DeclFlag.NamedByFile;

  const firstSite = b.sites.length;
  const template = x.anonymous('function', nodes.at(-1) ?? ROOT);
  x.inside(template, () => {
    if (macros) {
      enterVueTemplate(x);
      x.scope = template.index;
    }
    for (const node of nodes) if (!isScript(node)) statement(x, node);
    x.scope = MODULE;
  });
  macros?.bindEvents(events);
  // An options object is written before the template, which belongs to it all the same.
  if (component && !(component.flags & DeclFlag.Local) && component.end <= templateAt) {
    for (const site of b.sites.slice(firstSite)) site.owner = component.index;
  }
  x.docs?.readRest();
  bindImplicitNames(x, framework, props, template.index);
  macros?.typeRefs(refs, template.index);
  macros?.bindResolved(template.index);
  publish(x);
  b.sourceMap = { text, locate: (offset) => out.locate(offset), isGlue: (offset) => out.isGlue(offset), unread };
  return b;
}
