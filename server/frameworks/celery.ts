import type { Framework } from './kit/framework.ts';

export const celery: Framework = {
  annotations: '*.task shared_task',
  conventions: [{ files: /(^|\/)celeryconfig\.py$/ }],
  subscribers: 'connect connect_via',
  configs: /(^|\/)celeryconfig\.py$/,
};
