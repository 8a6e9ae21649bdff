// What `routes` says of one route or rpc.
import type { Location, SymbolInfo } from './answers.ts';

export interface Caller extends Location {
  /** The method and the URL, as far as they are known. */
  request: string;
  /** The symbol that it is written in. */
  symbol: string;
  service: string;
}

/** Stands where it is declared. */
export interface RouteInfo extends Location {
  /** As in `GET /parcels/:id` or `RPC /depot.Tariffs/Quote`. It is a valid target. */
  label: string;
  method: string;
  path: string;
  /** The directory of its manifest, and its language. */
  service: string;
  /** Null if a library serves it, or no handler of an rpc is known. */
  handler: SymbolInfo | null;
  /** Present if an rpc has more than one in this service. */
  otherHandlers?: SymbolInfo[];
  /** Present if its router is mounted in a place that was not found, so that the path may have more before it. */
  partial?: true;
  callers: Caller[];
  tests: Caller[];
  /** What may request it. */
  possible: Caller[];
}
