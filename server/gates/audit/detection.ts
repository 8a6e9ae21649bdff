import type { Finding } from '../answers.ts';

/** A finding before it has an id. */
export interface Detection extends Omit<Finding, 'id' | 'severity'> {
  /** What tells it apart from its detector's other findings about the symbol. */
  about: string[];
}
