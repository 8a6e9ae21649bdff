// A model of the C++ standard library: only what carries a user's types from one expression to the next.
import { libraryFile } from '../library.ts';

export const PRELUDE = libraryFile('c/std.hpp');
