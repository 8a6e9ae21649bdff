// Code whose generated part is not checked in.
import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { linked, withDepot } from './helpers.ts';

async function sides(fixture) {
  const { graph, id } = await check(withDepot(fixture));
  return { callers: linked(graph, id('quote'), 'requests'), handlers: linked(graph, id('quote'), 'implements') };
}

describe('Go', () => {
  it('binds messages, choices, enums, stubs, streams and servers', async () => {
    const found = await sides(`
    //- go.mod
    module example.com/depot
    //- app/main.go
    package main
    import ("context"; pb "example.com/depot/gen")
    type server struct{ *pb.UnimplementedTariffsServer }
    func (s *server) Quote(ctx context.Context, in *pb.Load) (*pb.Price, error) {
      for _, box := range in.«boxes»GetBoxes() { _ = box.«side»SideMm }
      in.«?»ProtoReflect()
      return &pb.Price{«cents»NetCents: int64(in.«grams»Grams), Speed: pb.«fast»Speed_SPEED_FAST}, nil
    }
    func (s *server) quote() {}
    type plain struct{}
    func (plain) Quote(context.Context, *pb.Load) (*pb.Price, error) { return nil, nil }
    func (plain) WatchPrices(*pb.Load, pb.Tariffs_WatchPricesServer) error { return nil }
    type other struct{}
    func (other) Quote() {}
    func run(ctx context.Context) {
      pb.RegisterTariffsServer(nil, plain{})
      client := pb.NewTariffsClient(nil)
      price, _ := client.«quote»Quote(ctx, &pb.Load{To: &pb.«street»Load_Street{«street»Street: ""}})
      _ = price.«cents»GetNetCents()
      stream, _ := client.«watch»WatchPrices(ctx, nil)
      next, _ := stream.Recv()
      _ = next.«cents»NetCents
      other{}.Quote()
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: ['server.Quote', 'plain.Quote'] });
  });

  it('adds to a package that has other files, and finds Connect’s', async () => {
    const found = await sides(`
    //- go.mod
    module example.com/depot
    //- gen/doc.go
    package gen
    func Light(load *Load) bool { return load.«grams»Grams < 5 }
    //- app/main.go
    package main
    import ("example.com/depot/gen"; "example.com/depot/gen/genconnect")
    type server struct{ genconnect.UnimplementedTariffsHandler }
    func (server) Quote() {}
    func run() {
      gen.Light(&gen.Load{«grams»Grams: 1})
      genconnect.NewTariffsClient(nil, "").«quote»Quote(nil, nil)
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: ['server.Quote'] });
  });
});

describe('Python', () => {
  it.each([
    'import depot_pb2 as pb, depot_pb2_grpc as rpc',
    'from gen.acme import depot_pb2 as pb, depot_pb2_grpc as rpc',
    'from . import depot_pb2 as pb, depot_pb2_grpc as rpc',
    'import gen.depot_pb2; pb = gen.depot_pb2; import gen.depot_pb2_grpc as rpc',
  ])('binds after %s', async (imports) => {
    const found = await sides(`
    //- app/__init__.py
    //- app/main.py
    ${imports}
    class Server(rpc.TariffsServicer):
        def Quote(self, load, context):
            for box in load.«boxes»boxes: print(box.«side»side_mm)
            return pb.Price(«cents»net_cents=load.«grams»grams, speed=pb.«fast»SPEED_FAST)
    def run(channel):
        stub = rpc.TariffsStub(channel)
        stub.«quote»Quote(pb.Load(«street»street='', «boxes»boxes=[pb.Load.Box(«side»side_mm=1)])).«cents»net_cents
        for price in stub.«watch»WatchPrices(None): price.«cents»net_cents
    async def later(channel):
        (await rpc.TariffsStub(channel).«quote»Quote(None)).«cents»net_cents
        rpc.TariffsStub(channel).«quote»Quote.future(None).result().«cents»net_cents`);
    expect(found).toEqual({ callers: ['run', 'later', 'later'], handlers: ['Server.Quote'] });
  });
});

it('Python names an rpc through its descriptor', () =>
  check(
    withDepot(`
    //- app/test_main.py
    import depot_pb2
    method = depot_pb2.DESCRIPTOR.services_by_name['Tariffs'].methods_by_name['«quote»Quote']`),
  ));

describe('Java', () => {
  it('binds builders, stubs and servers', async () => {
    const found = await sides(`
    //- app/Main.java
    package app;
    import acme.depot.*;
    import acme.depot.TariffsGrpc.TariffsBlockingStub;
    import io.grpc.stub.StreamObserver;
    class Server extends TariffsGrpc.TariffsImplBase {
      @Override public void quote(Load load, StreamObserver<Price> out) {
        for (Load.Box box : load.«boxes»getBoxesList()) box.«side»getSideMm();
        Price.newBuilder().«cents»setNetCents(load.«grams»getGrams()).setSpeed(Speed.«fast»SPEED_FAST).build().«?»toByteArray();
        switch (load.getToCase()) { case «street»STREET: }
      }
      void quote(String text) {}
    }
    class Main {
      TariffsBlockingStub stub = TariffsGrpc.newBlockingStub(null);
      void run() {
        stub.withDeadlineAfter(1, null).«quote»quote(Load.newBuilder().«street»setStreet("").build()).«cents»getNetCents();
        stub.«watch»watchPrices(null).next().«cents»getNetCents();
        TariffsGrpc.newStub(null).«quote»quote(null, null);
      }
    }`);
    expect(found).toEqual({ callers: ['Main.run', 'Main.run'], handlers: ['Server.quote(Load,StreamObserver)'] });
  });

  it('names the outer class after the file', () =>
    check(`
    //- a/price_list.proto
    package shop;
    import "a/money.proto";
    message PriceList { optional Money «=total»total = 1; }
    //- a/money.proto
    package shop;
    option java_package = "com.shop";
    option java_outer_classname = "Cash";
    message Money { optional int32 «=units»units = 1; }
    //- Main.java
    class Main {
      int run(shop.PriceListOuterClass.PriceList list, com.shop.Cash.Money money) {
        return list.«total»getTotal().«units»getUnits() + money.«units»getUnits();
      }
    }`));
});

describe('C#', () => {
  it('binds properties, clients, servers and partial classes', async () => {
    const found = await sides(`
    //- App/Main.cs
    using Acme.Depot;
    using static Acme.Depot.Tariffs;
    namespace Acme.Depot { partial class Price { long Twice() => «cents»NetCents * 2; } }
    class Server : Acme.Depot.Tariffs.TariffsBase {
      public override Task<Price> Quote(Load load, ServerCallContext context) {
        foreach (var box in load.«boxes»Boxes) box.«side»SideMm = 1;
        if (load.ToCase == Load.ToOneofCase.«street»Street) new Load.Types.Box { «side»SideMm = 2 };
        return Task.FromResult(new Price { «cents»NetCents = load.«grams»Grams, Speed = Speed.«fast»Fast });
      }
    }
    class Main {
      async Task Run() {
        var client = new TariffsClient(null);
        var price = await client.«quote»QuoteAsync(new Load(), deadline: null);
        price.«cents»NetCents = client.«quote»Quote(new Load()).«cents»NetCents;
        await foreach (var each in client.«watch»WatchPrices(null).ResponseStream.ReadAllAsync()) each.«cents»NetCents = 1;
      }
    }`);
    expect(found).toEqual({ callers: ['Main.Run', 'Main.Run'], handlers: ['Server.Quote'] });
  });
});

describe('C++', () => {
  it('binds accessors, stubs and servers', async () => {
    const found = await sides(`
    //- app/main.cc
    #include <memory>
    #include <grpcpp/grpcpp.h>
    #include "proto/depot.grpc.pb.h"
    using acme::depot::Load;
    using namespace acme::depot;
    class Server final : public Tariffs::Service {
      int Quote(void* context, const Load* load, Price* price) override {
        for (const auto& box : load->«boxes»boxes()) box.«side»side_mm();
        price->«cents»set_net_cents(load->«grams»grams() + load->«boxes»boxes_size());
        price->set_speed(«fast»SPEED_FAST);
      }
    };
    void run(Load_Box box) {
      std::unique_ptr<Tariffs::Stub> stub = Tariffs::NewStub(nullptr);
      Load load;
      load.«boxes»add_boxes()->«side»set_side_mm(box.«side»side_mm());
      stub->«quote»Quote(nullptr, load, nullptr);
      stub->«quote»AsyncQuote(nullptr, load, nullptr);
    }`);
    expect(found).toEqual({ callers: ['run', 'run'], handlers: ['Server.Quote'] });
  });
});

describe('TypeScript and JavaScript', () => {
  it('binds what ts-proto generates', async () => {
    const found = await sides(`
    //- app/main.ts
    import { Load, Price, Speed, TariffsClient, TariffsServer, TariffsService } from './gen/depot';
    const handlers: TariffsServer = {
      «quote»quote(call, callback) {
        callback(null, { «cents»netCents: call.request.«grams»grams, speed: Speed.«fast»SPEED_FAST });
      },
    };
    function run(server) {
      server.«?»addService(TariffsService, handlers);
      const client = new TariffsClient('');
      client.«quote»quote({ «boxes»boxes: [{ «side»sideMm: 1 }] }, {}, (error, price) => price.«cents»netCents);
      const stream = client.«watch»watchPrices(Load.fromPartial({ «street»street: '' }));
      stream.on('data', (price) => price.«cents»netCents).on('error', (error) => error.«?»speed);
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: ['handlers.quote'] });
  });

  it('binds what protobuf-es and Connect make', async () => {
    const found = await sides(`
    //- app/main.ts
    import { create } from '@bufbuild/protobuf';
    import { createClient, type ConnectRouter } from '@connectrpc/connect';
    import { LoadSchema, Speed, Tariffs } from './depot_pb.js';
    export const routes = (router: ConnectRouter) =>
      router.service(Tariffs, { async «quote»quote(load) { return { «cents»netCents: load.«grams»grams, speed: Speed.«fast»FAST }; } });
    async function run() {
      const client = createClient(Tariffs, null);
      (await client.«quote»quote(create(LoadSchema, { «grams»grams: 1 }))).«cents»netCents;
      for await (const price of client.«watch»watchPrices({})) price.«cents»netCents;
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: ['routes'] });
  });

  it('binds what grpc-js and grpc-web generate', async () => {
    const found = await sides(`
    //- app/main.js
    const messages = require('./depot_pb');
    const { TariffsClient } = require('./depot_grpc_web_pb.js');
    function run() {
      const load = new messages.Load().«grams»setGrams(1);
      load.«boxes»getBoxesList()[0].«side»getSideMm();
      new TariffsClient('').«quote»quote(load, {}, (error, price) => price.«cents»getNetCents());
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: [] });
  });

  it('binds what proto-loader loads', async () => {
    const found = await sides(`
    //- app/main.js
    const grpc = require('@grpc/grpc-js');
    const load = (definition) => grpc.loadPackageDefinition(definition);
    const { depot } = load().acme;
    function quote(call, callback) {}
    function run(server) {
      server.«?»addService(depot.Tariffs.service, { «quote»Quote: quote.bind(null) });
      new depot.Tariffs('').«quote»Quote({ «grams»grams: 1 }, (error, price) => price.«cents»net_cents);
    }`);
    expect(found).toEqual({ callers: ['run'], handlers: ['quote'] });
  });

  it('takes no lost module for generated code because of its name', () =>
    check(
      withDepot(`
    //- app/main.ts
    import { «?»TariffsClient } from '«?»./depot';
    new «?»TariffsClient().«?»quote();`),
    ));
});
