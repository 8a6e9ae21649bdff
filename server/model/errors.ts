/** A failure that the user can mend. Its message names the cause and is shown as it is, with no stack. */
export class UserError extends Error {
  /** Machine-readable detail for clients, such as the candidates of an ambiguous target. */
  readonly data: unknown;

  constructor(message: string, data?: unknown) {
    super(message);
    this.name = 'UserError';
    this.data = data;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
