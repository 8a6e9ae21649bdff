// A model of the parts of .NET that carry the repository's own types or decide an overload.
// Its types are in no namespace: each is what its name means when nothing nearer has that name.
import { libraryFile } from '../library.ts';

export const PRELUDE = libraryFile('csharp/System.cs');
