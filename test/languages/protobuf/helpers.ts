import { pathOfId } from '../../../server/model/ids.ts';

/** A schema with a label on each declaration. A fixture must mark every use of those. */
export const DEPOT = `//- proto/depot.proto
syntax = "proto3";
package acme.depot;
option go_package = "example.com/depot/gen";
option java_multiple_files = true;
service Tariffs {
  rpc «=quote»Quote(Load) returns (Price);
  rpc «=watch»WatchPrices(Load) returns (stream Price);
}
message Load {
  message Box { int32 «=side»side_mm = 1; }
  int32 «=grams»grams = 1;
  repeated Box «=boxes»boxes = 2;
  oneof to { string «=street»street = 3; int32 locker = 4; }
}
message Price { int64 «=cents»net_cents = 1; Speed speed = 2; }
enum Speed { SPEED_SLOW = 0; «=fast»SPEED_FAST = 1; }
`;

export const withDepot = (fixture) => DEPOT + fixture.replaceAll(/^ {4}/gm, '').trimStart();

const named = (graph, id) => graph.symbol(id).qualifiedName;

/** The symbols that have an edge of a kind to a schema's. */
export const linked = (graph, id, kind) =>
  graph
    .incoming(id)
    .filter((edge) => edge.kind === kind && !pathOfId(edge.from).endsWith('.proto'))
    .map(({ from }) => named(graph, from));
