// Which files are Python.
import { baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

export const INI_FILES = ['setup.cfg', 'pytest.ini', '.pytest.ini', 'tox.ini'];
export const PYTEST_FILES = ['pytest.toml', '.pytest.toml'];
const CONFIG_FILES = ['pyproject.toml', ...PYTEST_FILES, ...INI_FILES];

/** The files that pytest and unittest collect. */
export const COLLECTED = /(^|\/)(test_[^/]*|[^/]*_tests?|tests?|tests?\/(.+\/)?test[^/]*)\.py$/;

function dialectOf(path: string): string | undefined {
  if (!/\.py[iw]?$/.test(path)) return undefined;
  return COLLECTED.test(path) ? 'test' : baseOf(path).startsWith('__init__.') ? 'package' : 'source';
}

/** `{{ a }}` alone could be any engine's, so it counts only where Python's frameworks keep their templates. */
const isTemplate = (path: string, text: string): boolean =>
  /\.(html?|txt|xml|jinja2?|j2|djhtml|mjml|eml)$/.test(path) &&
  (text.includes('{%') || (text.includes('{{') && /(^|\/)(templates|jinja2)\/|\.(jinja2?|j2|djhtml)$/.test(path)));

export const paths: Paths = {
  name: 'python',
  family: 'python',
  dialectOf,
  isConfig: (path) => CONFIG_FILES.includes(baseOf(path)),
  isTemplate,
};
