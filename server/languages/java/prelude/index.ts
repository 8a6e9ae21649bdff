// The prelude: one file for each package that is modelled. Only types matter in it, so methods have no bodies.
import { BUILTIN_DIR } from '../../../model/paths.ts';
import type { Prelude } from '../../../resolve/rules.ts';
import { UTIL } from './collections.ts';
import { FUNCTIONAL_PACKAGES } from './functional.ts';
import { LANG_PACKAGES } from './lang.ts';
import { LIBRARY_PACKAGES } from './libraries.ts';
import { returning } from './notation.ts';
import { REFLECTION_PACKAGES } from './reflection.ts';

const IMPORTS = 'import java.io.*; import java.util.*; import java.util.function.*; import java.util.stream.*;';

const REGEX = `
class Pattern { ${returning('static Pattern', 'compile')} Matcher matcher(CharSequence text); ${returning('String[]', 'split')} ${returning('String', 'pattern quote')} }
class Matcher { ${returning('String', 'group replaceAll replaceFirst')} ${returning('boolean', 'find matches lookingAt')} ${returning('int', 'start end')} }`;

const PACKAGES = {
  ...LANG_PACKAGES,
  'java.util': UTIL,
  'java.util.regex': REGEX,
  ...FUNCTIONAL_PACKAGES,
  ...REFLECTION_PACKAGES,
  ...LIBRARY_PACKAGES,
};

export const preludes: readonly Prelude[] = Object.entries(PACKAGES).map(([name, body]) => ({
  path: `${BUILTIN_DIR}/java/${name}.java`,
  text: `package ${name}; ${IMPORTS}\n${body}`,
}));
