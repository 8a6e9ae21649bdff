// A model of the standard library. It has only what carries a type from one place to another, or
// gives back a string or a number. Anything else of these types is `Host`.
import { libraryFile } from '../library.ts';

export const PRELUDE = libraryFile('typescript/lib.d.ts');
