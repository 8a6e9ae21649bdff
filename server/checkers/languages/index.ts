import type { Checker } from '../checker.ts';
import { typescript } from './typescript/index.ts';

export const CHECKERS: readonly Checker[] = [typescript];
