import type { Framework } from './kit/framework.ts';

export const react: Framework = {
  hooks: 'componentDid* componentWill* shouldComponentUpdate getSnapshotBeforeUpdate getDerivedStateFrom*',
  labels: 'displayName propTypes defaultProps contextType contextTypes',
};
