// TypeScript made of pieces of a component and the glue between them, with the way back to the component.
import type { Range } from '../../../facts/builder.ts';

interface Piece extends Range {
  /** Where it stands in the translation, and how long it is there. */
  at: number;
  length: number;
}

export class Translation {
  readonly source: string;
  text = '';
  private readonly pieces: Piece[] = [];

  constructor(source: string) {
    this.source = source;
  }

  slice({ start, end }: Range): string {
    return this.source.slice(start, end);
  }

  /** Appends glue, and ranges of the source as they are. */
  write(...parts: (string | Range)[]): void {
    for (const part of parts) {
      if (typeof part === 'string') this.text += part;
      else this.respell(part, this.slice(part));
    }
  }

  /** Appends a name in the spelling that scripts use for it, such as `UserCard` for `user-card`. */
  respell({ start, end }: Range, spelling: string): void {
    this.pieces.push({ start, end, at: this.text.length, length: spelling.length });
    this.text += spelling;
  }

  private pieceAt(offset: number): Piece | undefined {
    let low = 0;
    let high = this.pieces.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.pieces[middle]!.at <= offset) low = middle + 1;
      else high = middle;
    }
    return this.pieces[low - 1];
  }

  isGlue(offset: number): boolean {
    const piece = this.pieceAt(offset);
    return !piece || offset >= piece.at + piece.length;
  }

  /** The offset in the source. Glue is at the end of the piece before it. */
  locate(offset: number): number {
    const piece = this.pieceAt(offset);
    if (!piece) return 0;
    return offset >= piece.at + piece.length ? piece.end : Math.min(piece.end, piece.start + offset - piece.at);
  }
}
