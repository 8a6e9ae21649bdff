import type { Framework } from './kit/framework.ts';

export const sqlalchemy: Framework = {
  queries: 'filter_by values',
  writingQueries: 'values',
  joins: 'join outerjoin join_from select_from',
  columns: 'Column mapped_column relationship ForeignKey',
  relations: 'relationship ForeignKey',
  ormPackages: 'sqlalchemy flask_sqlalchemy sqlmodel',
  loads: /(^|\/)alembic\//i,
  conventions: [
    {
      packages: 'alembic',
      files: /\/versions\/[^/]+\.py$/,
      names: 'upgrade* downgrade* revision down_revision branch_labels depends_on',
    },
  ],
  subscribers: 'listens_for',
  subscriptions: /\bevent\.listen\([^()]*$/,
};
