import { check } from '../../support/fixture.ts';
import { where } from '../../support/graph.ts';

export const manifest = (name, dependencies = '') =>
  `[package]\nname = "${name}"\nedition = "2021"\n[dependencies]\n${dependencies}\n`;

/** A fixture of one crate whose root is `source`. */
export const crate = (source, dependencies?) =>
  `//- Cargo.toml\n${manifest('app', dependencies)}//- src/lib.rs\n${source}`;

export const checkCrate = (source, dependencies?) => check(crate(source, dependencies));

export const unbound = (graph) =>
  graph.files().flatMap((file) => graph.unboundIn(file.path).map((site) => `${where(file, site.start)} ${site.name}`));

/** The ids at the far end of a symbol's edges of one kind. */
export const targets = (graph, id, kind) => graph.outgoing(id).flatMap((edge) => (edge.kind === kind ? edge.to : []));
