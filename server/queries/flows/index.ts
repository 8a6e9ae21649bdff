// Flows and test reach, for the layers above. docs/flows.md has the definitions.
export { Coverage } from './coverage.ts';
export { declaredEntryPoints } from './entry-points.ts';
export { flowsOf } from './flow-set.ts';
export { countTests, reachedByTests, sureTests, testsAround, testsReaching } from './reach.ts';
export { skipsOf } from './skips.ts';
