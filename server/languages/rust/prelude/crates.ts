// Widely used wrappers of other crates, through which an application reaches its own types. Each module
// holds a crate's items at any depth, except where two of its modules use one name.
import { libraryFile } from '../../library.ts';

/** The crates whose package is spelled with hyphens. */
export const HYPHENATED = new Set(['color_eyre', 'crossbeam_channel', 'actix_web', 'rustc_hash']);

export const CRATES = libraryFile('rust/crates.rs');
