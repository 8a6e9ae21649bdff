import type { Framework } from './kit/framework.ts';

export const chi: Framework = { verbFirst: 'Method MethodFunc', prefixes: 'Route', nests: 'Route' };
