// What the shapes are written with. A shape has a `size`, and `make(n, isEdited)` gives its files before and after a
// change. `counts(n)` gives the least numbers that the answers must have, so that none is fast by being empty.
export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const lines = (count, make) => `${range(count, make).join('\n')}\n`;
export const files = (count, make) => Object.fromEntries(range(count, make));

export const CARGO = { 'Cargo.toml': '[package]\nname = "a"\n' };
export const GO_MOD = { 'go.mod': 'module example\n' };
