import type { Extractor } from './extractor.ts';

/** Each language's extractors by dialect. A language is loaded when its first file arrives. */
export const LANGUAGES: Record<string, () => Promise<{ extractors: Record<string, Extractor> }>> = {
  typescript: () => import('./typescript/index.ts'),
  go: () => import('./go/index.ts'),
  c: () => import('./c/index.ts'),
  python: () => import('./python/index.ts'),
  rust: () => import('./rust/index.ts'),
  java: () => import('./java/index.ts'),
  csharp: () => import('./csharp/index.ts'),
  protobuf: () => import('./protobuf/index.ts'),
};
