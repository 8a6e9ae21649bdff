import type { SketchSyntax } from '../sketch/syntax.ts';
import type { Extractor } from './extractor.ts';

interface Language {
  /** By dialect. */
  extractors: Record<string, Extractor>;
  /** Only if a framework of the language has routes or requests. */
  SKETCH?: SketchSyntax;
}

/** A language is loaded when its first file arrives. */
export const LANGUAGES: Record<string, () => Promise<Language>> = {
  typescript: () => import('./typescript/index.ts'),
  go: () => import('./go/index.ts'),
  c: () => import('./c/index.ts'),
  php: () => import('./php/index.ts'),
  python: () => import('./python/index.ts'),
  ruby: () => import('./ruby/index.ts'),
  rust: () => import('./rust/index.ts'),
  java: () => import('./java/index.ts'),
  kotlin: () => import('./kotlin/index.ts'),
  csharp: () => import('./csharp/index.ts'),
  lua: () => import('./lua/index.ts'),
  swift: () => import('./swift/index.ts'),
  protobuf: () => import('./protobuf/index.ts'),
};
