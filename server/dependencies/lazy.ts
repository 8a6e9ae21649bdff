// The ecosystems that are much code. The bundle loads each when it is first used: see chunks.mjs.
import { java } from './java.ts';
import { python } from './python.ts';

export const lazy = { java, python };
