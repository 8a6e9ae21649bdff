import type { Language, Paths } from '../resolve/rules.ts';
import { paths as c } from './c/paths.ts';
import { paths as csharp } from './csharp/paths.ts';
import { paths as go } from './go/paths.ts';
import { paths as java } from './java/paths.ts';
import { paths as kotlin } from './kotlin/paths.ts';
import { lazy } from './lazy.ts';
import { paths as lua } from './lua/paths.ts';
import { paths as php } from './php/paths.ts';
import { paths as protobuf } from './protobuf/paths.ts';
import { paths as python } from './python/paths.ts';
import { paths as ruby } from './ruby/paths.ts';
import { paths as rust } from './rust/paths.ts';
import { paths as swift } from './swift/paths.ts';
import { paths as typescript } from './typescript/paths.ts';

export const LANGUAGES: readonly Paths[] = [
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
  swift,
  protobuf,
];

/** A repository pays for the rules of a language only once this is asked for them. */
export const rulesOf = (name: string): Language => (lazy as Record<string, Language>)[name]!;
