/** A failure that the user can mend. Its message names the cause and is shown as it is, with no stack. */
export class UserError extends Error {
  /** Machine-readable detail for clients, such as the candidates of an ambiguous target. */
  readonly data: unknown;

  constructor(message: string, data?: unknown) {
    super(message);
    this.name = 'UserError';
    this.data = data;
  }

  /** The command line and the server are bundled apart, and each has a copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'UserError';
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
