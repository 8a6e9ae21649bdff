// The parts of the standard library that pass the repository's values on. References are left out of
// the signatures, as they are out of all types, and `Iter` stands for every iterator.
import { libraryFile } from '../../library.ts';

export const STANDARD = libraryFile('rust/std.rs');
