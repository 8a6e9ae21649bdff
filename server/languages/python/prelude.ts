// Models of the parts of the standard library, and of a few packages, that hand the repository's own values back.
// All modules share one namespace. A name that is one module's own has that module's name in front: `queue__Queue`.
import { libraryFile } from '../library.ts';

export const MODELLED_PACKAGES = new Set(['pydantic', 'django', 'sqlalchemy']);

/** The models that list every member, so that one which is missing from a subclass is really missing. */
export const COMPLETE_MODELS = new Set('object ABC NamedTuple Enum BaseException pydantic__BaseModel'.split(' '));

export const PRELUDE = libraryFile('python/prelude.py');
