// The paths at which frameworks look for scripts.

/** `pattern` is a regular expression for the end of a source's path, less the extension. Components count. */
export const scripts = (pattern: string): RegExp =>
  new RegExp(String.raw`(?:^|/)(?:${pattern})\.(?:[cm]?[jt]sx?|vue|svelte)$`);

export const escapeRegExp = (text: string): string => text.replaceAll(/\W/g, '\\$&');
