// A Go server, and a Python client with a test. No generated code is checked in.
export const PROTO = 'proto/tariffs.proto';

export const SHOP = {
  [PROTO]: `syntax = "proto3";
option go_package = "example.com/depot/gen";
service Tariffs {
  rpc Quote(Load) returns (Price);
  rpc Void(Load) returns (Load);
}
message Load { int32 grams = 1; reserved 5; }
message Price {
  int64 net_cents = 1;
  string note = 2;
  Load load = 3;
}
enum Speed { SLOW = 0; FAST = 1; }
`,
  'go.mod': 'module example.com/depot\n',
  'tariffs/server.go': `package tariffs
import pb "example.com/depot/gen"
type server struct{ pb.UnimplementedTariffsServer }
func rate() int64 { return 3 }
func (s *server) Quote(_ any, load *pb.Load) (*pb.Price, error) {
	return &pb.Price{NetCents: rate() * int64(load.Grams)}, nil
}
`,
  'till/client.py': `import tariffs_pb2_grpc
def cost(channel):
    price = tariffs_pb2_grpc.TariffsStub(channel).Quote(None)
    return price.net_cents
`,
  'till/test_client.py': 'from client import cost\ndef test_cost():\n    assert cost(None)\n',
};
