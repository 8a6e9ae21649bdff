// Valid Go that the grammar rejects.
import { asName, atDamage, rewrite, type Repairs } from '../../syntax/repair.ts';

export const REPAIRS: Repairs = {
  // The grammar wants a type after these, but `new` takes any value, and either may name a function of one's own.
  onError: [atDamage(rewrite(/(?<![\w.])(new|make)\(/, asName))],
};
