// The rules of each language, by its name. The bundle loads each when it is first used: see chunks.mjs.
import { c } from './c/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { kotlin } from './kotlin/index.ts';
import { lua } from './lua/index.ts';
import { php } from './php/index.ts';
import { protobuf } from './protobuf/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { swift } from './swift/index.ts';
import { typescript } from './typescript/index.ts';

export const lazy = { c, csharp, go, java, kotlin, lua, php, protobuf, python, ruby, rust, swift, typescript };
