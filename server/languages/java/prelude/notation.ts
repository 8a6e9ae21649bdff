// A short way to write the prelude.

/** Methods that have one result whatever they are given. `names` are separated by spaces. */
export const returning = (result: string, names: string): string =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => `${result} ${name}(Object... args);`)
    .join(' ');

/** Classes that add nothing to their supertype. */
export const extending = (base: string, names: string): string =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => `class ${name} extends ${base} {}`)
    .join('\n');
