// The English by which a framework gets from one name to another: `line_items` to `LineItem`, and back.

export const camelize = (name: string): string =>
  name.replaceAll('/', '::').replace(/(?:^|_|(?<=:))([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const underscore = (name: string): string =>
  name
    .replaceAll('::', '/')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase();

type Rules = readonly (readonly [RegExp, string])[];

const UNCOUNTABLE = /(?:^|_)(equipment|information|rice|money|species|series|fish|sheep|jeans|police|news)$/;

const SINGULAR: Rules = [
  [/people$/, 'person'],
  [/children$/, 'child'],
  [/((?:^|_)(?:wo)?m)en$/, '$1an'],
  [/(quiz)zes$/, '$1'],
  [/(matr)ices$/, '$1ix'],
  [/(vert|ind)ices$/, '$1ex'],
  [/(alias|status|bus)(es)?$/, '$1'],
  [/(analy|diagno|parenthe|synop|the|cri)s[ie]s$/, '$1sis'],
  [/(movie|shoe|cache|hive|tive)s$/, '$1'],
  [/(x|ch|ss|sh|o)es$/, '$1'],
  [/([^aeiouy]|qu)ies$/, '$1y'],
  [/([lr])ves$/, '$1f'],
  [/(kni|wi|li)ves$/, '$1fe'],
  [/(medi|criteri)a$/, '$1um'],
  [/([^s])s$/, '$1'],
];

const PLURAL: Rules = [
  [/person$/, 'people'],
  [/child$/, 'children'],
  [/(alias|status|bus|x|ch|ss|sh)$/, '$1es'],
  [/([^aeiouy]|qu)y$/, '$1ies'],
  [/([^s])$/, '$1s'],
];

function inflect(word: string, rules: Rules): string {
  const rule = UNCOUNTABLE.test(word) ? undefined : rules.find(([pattern]) => pattern.test(word));
  return rule ? word.replace(rule[0], rule[1]) : word;
}

export const singularize = (word: string): string => inflect(word, SINGULAR);
export const pluralize = (word: string): string => inflect(word, PLURAL);
