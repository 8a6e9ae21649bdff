import type { Framework } from './kit/framework.ts';
import { command, under } from './kit/routes.ts';

const HOOKS = ['Run', 'PreRun', 'PostRun', 'PersistentPreRun', 'PersistentPostRun'].flatMap((key) => [key, `${key}E`]);

export const cobra: Framework = {
  registrations: (file) =>
    file.structsWith('Use').flatMap((literal) => {
      const { name, argument } = command(literal.text('Use') ?? '');
      return HOOKS.flatMap((key) =>
        under({ name, argument: key.startsWith('Run') ? argument : `${argument} ${key}` }, literal.handlers(key)),
      );
    }),
};
