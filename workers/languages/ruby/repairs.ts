// Valid Ruby that the grammar rejects.
import { rewrite, type Repairs } from '../../syntax/repair.ts';

export const REPAIRS: Repairs = {
  onError: [rewrite(/(\r?\n)[ \t]*(?:&&|\|\|) /, (found) => ' '.repeat(found.length))],
};
