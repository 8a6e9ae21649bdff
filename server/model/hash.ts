// Small, stable 32-bit hashes for index and dependency keys. A collision only costs extra work:
// whoever uses a hash to find candidates compares the real values afterwards.

export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

export function mix(a: number, b: number): number {
  const hash = Math.imul(a ^ (a >>> 15), 0x85ebca6b) ^ b;
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
}

/** Orders by UTF-16 code unit, which, unlike `localeCompare`, is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
