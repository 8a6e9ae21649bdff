// Which files are Ruby.
import { baseOf } from '../../model/paths.ts';
import type { Paths } from '../../resolve/rules.ts';

const SOURCE = /\.(rb|rake|ru|thor)$|(^|\/)(Rakefile|Capfile|Guardfile)$/;
export const TEST = /(^|\/)(tests?|specs?|features\/(support|step_definitions))\/|(_test|_spec)\.rb$/;

function dialectOf(path: string): string | undefined {
  if (!SOURCE.test(path)) return undefined;
  if (/(^|\/)config\/routes(\/.+)?\.rb$/.test(path)) return 'routes';
  return TEST.test(path) && !path.endsWith('schema.rb')
    ? 'test'
    : /(^|\/)db\/\w*schema\.rb$/.test(path)
      ? 'schema'
      : 'source';
}

export const isManifest = (path: string): boolean => /^Gemfile(\.lock)?$|\.gemspec$/.test(baseOf(path));

export const paths: Paths = {
  name: 'ruby',
  family: 'ruby',
  dialectOf,
  isConfig: isManifest,
};
