import type { Framework } from './kit/framework.ts';

export const sqlalchemy: Framework = { loads: /(^|\/)alembic\//i };
