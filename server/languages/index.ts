import type { Language } from '../resolve/rules.ts';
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
import { typescript } from './typescript/index.ts';

export const LANGUAGES: readonly Language[] = [
  typescript,
  go,
  c,
  python,
  rust,
  java,
  kotlin,
  csharp,
  php,
  ruby,
  lua,
  protobuf,
];
