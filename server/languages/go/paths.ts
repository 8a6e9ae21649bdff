// Which files are Go.
import { baseOf } from '../../model/paths.ts';
import { TEMPLATE_FILE } from '../../../workers/languages/go/terms.ts';
import type { Paths } from '../../resolve/rules.ts';

const isTemplate = (path: string, text: string): boolean =>
  TEMPLATE_FILE.test(path) &&
  /\{\{-?\s*(?:(?:(?:if|range|with)\s+)?\$?\.\w|(?:define|template|block)\s+"|end\s*-?\}\})/.test(text);

export const paths: Paths = {
  name: 'go',
  family: 'go',
  dialectOf: (path) => (path.endsWith('_test.go') ? 'test' : path.endsWith('.go') ? 'source' : undefined),
  isConfig: (path) => baseOf(path) === 'go.mod' || baseOf(path) === 'go.work',
  isTemplate,
};
