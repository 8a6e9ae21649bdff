// A path at which the two sides of a comparison differ.

export interface ChangedPath {
  /** From the root, so it starts with `../` outside it. */
  path: string;
  change: 'added' | 'removed' | 'modified';
  /** Why the content could not be compared faithfully, as a clause for the user. */
  obstacle?: string;
}
