// Which files the compiler reads, and what their comments tell it to leave alone.
import type { SourceFile } from '../../../graph/source-file.ts';

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

export const isJavaScript = (path: string): boolean => /\.[cm]?jsx?$/.test(path);

export const isDeclarations = (path: string): boolean => /\.d\.([cm]?ts|[^./]+\.ts)$/.test(path);

const LEADING_COMMENTS = /^(?:#!.*)?(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;

/** Whether the comments at the top of a file turn checking on or off. The last one counts. */
export function pragmaOf({ facts }: SourceFile): boolean | undefined {
  const text = facts.readText();
  if (!text.includes('@ts-')) return undefined;
  const last = [...LEADING_COMMENTS.exec(text)![0].matchAll(/\/\/+\s*@ts-(no)?check\b/g)].at(-1);
  return last && !last[1];
}

/** A directive covers the next line that is neither blank nor a comment. */
export function silencedLines({ facts }: SourceFile): Set<number> {
  const lines = new Set<number>();
  for (const { index } of facts.readText().matchAll(/@ts-(?:ignore|expect-error)/g)) {
    let line = facts.position(index).line + 1;
    while (line < facts.lineCount && /^\s*(\/\/|$)/.test(facts.readLine(line))) line++;
    lines.add(line);
  }
  return lines;
}
