/** Spaces in place of everything but line breaks, so that a repair keeps every offset and line. */
export const blank = (text: string): string => text.replaceAll(/[^\r\n]/g, ' ');
