/** A failure that the user can mend. Its message names the cause and is shown as it is, with no stack. */
export class UserError extends Error {
  constructor(
    message: string,
    /** Machine-readable detail for clients, such as the candidates of an ambiguous target. */
    readonly data?: unknown,
  ) {
    super(message);
    this.name = 'UserError';
  }

  /** The command line and the server are bundled apart, and each has a copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'UserError';
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
