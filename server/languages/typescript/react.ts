// A model of the parts of React that carry the repository's own types: props, state, refs and context.
import { libraryFile } from '../library.ts';

export const REACT = libraryFile('typescript/packages/react.d.ts');
