import type { Framework } from './kit/framework.ts';

export const sqlalchemy: Framework = {
  loads: /(^|\/)alembic\//i,
  conventions: [
    {
      packages: 'alembic',
      files: /\/versions\/[^/]+\.py$/,
      names: 'upgrade* downgrade* revision down_revision branch_labels depends_on',
    },
  ],
};
