import type { Framework } from './kit/framework.ts';

export const react: Framework = {
  transparent: 'useMemo useCallback',
  computing: 'useMemo',

  hooks: 'componentDid* componentWill* shouldComponentUpdate getSnapshotBeforeUpdate getDerivedStateFrom*',
  labels: 'displayName propTypes defaultProps contextType contextTypes',
};
