import type { Extractor } from '../extractor.ts';

export const extractors: Record<string, Extractor> = {};
