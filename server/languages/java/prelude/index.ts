// The prelude: one file for each package that is modelled. Only types matter in it, so methods have no bodies.
import { libraryOf } from '../../library.ts';

export const preludes = libraryOf('java');
