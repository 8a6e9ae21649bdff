import { describe, expect, it } from 'vitest';
import { load } from '../../support/fixture.ts';
import { edit, graphOf } from '../../support/graph.ts';
import { edges, inModule, unbound } from './helpers.ts';

async function relationsIn(fixture, ...kinds) {
  const { graph } = await load(inModule(fixture));
  expect(unbound(graph)).toEqual([]);
  return edges(graph, ...kinds);
}

describe('interface satisfaction', () => {
  it('goes by signature, across packages and through promotion', async () => {
    const fixture = `
      //- api/api.go
      package api
      type Item struct{}
      type Store interface { Get(key string) (*Item, error); Put(items ...Item) }
      //- disk/disk.go
      package disk
      import "example.com/app/api"
      type Key = string
      type Disk struct{ writer }
      type writer struct{}
      func (*writer) Put(all ...api.Item) {}
      type ByValue struct{ writer }
      func (ByValue) Get(string) (api.Item, error)
      type NotVariadic struct{ Disk }
      func (NotVariadic) Put([]api.Item)
      type second struct{}
      func (second) Put(...api.Item)
      type Ambiguous struct{ writer; second }
      func (Ambiguous) Get(string) (*api.Item, error)
      //- disk/get.go
      package disk
      import "example.com/app/api"
      func (d *Disk) Get(k Key) (*api.Item, error)`;
    expect(await relationsIn(fixture, 'implements', 'overrides')).toEqual([
      'Disk implements Store',
      'Disk.Get overrides Store.Get',
      'writer.Put overrides Store.Put',
    ]);
  });

  it('sees through the aliases in the signatures of an interface', async () => {
    const fixture = `
      //- a.go
      package app
      type Item struct{}
      type Items = []*Thing
      type Thing = Item
      type Key = string
      type Lister interface{ List() Items; Reset() }
      type Finder interface{ Find(Key); Reset() }
      type T struct{}
      func (T) List() []*Item
      func (T) Find(string)
      func (T) Reset()`;
    expect(await relationsIn(fixture, 'implements')).toEqual(['T implements Finder', 'T implements Lister']);
  });

  it('leaves a type alone when an interface with its method names but other types changes', async () => {
    const client = (name) =>
      `package app\ntype ${name} struct{}\ntype ${name}Client interface{ Get() *${name}; Close() }\n`;
    const graph = await graphOf({
      'pod.go': client('Pod'),
      'job.go': client('Job'),
      'pods.go': 'package app\ntype pods struct{}\nfunc (pods) Get() *Pod\nfunc (pods) Close()\n',
    });
    expect(edges(graph, 'implements')).toEqual(['pods implements PodClient']);
    expect((await edit(graph, { 'job.go': client('Job').replace('Close', 'Stop') })).resolved).toEqual(['job.go']);
  });

  it('sees through embedded, generic and standard interfaces, but not private methods', async () => {
    const fixture = `
      //- api/api.go
      package api
      import "io"
      type Flusher interface{ Flush() }
      type Sink interface{ Flusher; io.Closer }
      type Stream interface{ io.ReadCloser }
      type Sealed interface{ Flush(); seal() }
      type Box[T any] interface{ Flush(); Value() T }
      type Number interface{ ~int; Flush(); Close() error }
      //- file.go
      package app
      type File struct{}
      func (File) Flush()
      func (File) Close() error
      func (File) Read([]uint8) (int, error)
      func (File) Value() int
      func (File) seal()`;
    expect(await relationsIn(fixture, 'implements')).toEqual([
      'File implements Box',
      'File implements Sink',
      'File implements Stream',
    ]);
  });

  it('relates a type to a one-method interface only where it is used as one', async () => {
    const used = 'Appended Argument Asserted Assigned Bound Cased Converted Declared Element Field Returned Sent'.split(
      ' ',
    );
    const fixture = `
      //- api/api.go
      package api
      type Empty interface{}
      type Runner interface{ Run() }
      //- jobs/jobs.go
      package jobs
      ${[...used, 'Unused'].map((name) => `type ${name} struct{}; func (*${name}) Run() {}`).join('\n')}
      //- main.go
      package main
      import (. "example.com/app/api"; . "example.com/app/jobs")
      type holder struct{ r Runner }
      var _ Runner = (*Declared)(nil)
      func start(r Runner) {}
      func each[R Runner](r R) {}
      func use(r Runner, all []Runner, ch chan Runner, unused *Unused) Runner {
        start(&Argument{})
        each(&Bound{})
        r = new(Assigned)
        ch <- &Sent{}
        println(append(all, &Appended{}), []Runner{&Element{}}, holder{r: &Field{}}, Runner(&Converted{}), r.(*Asserted))
        switch r.(type) { case *Cased: }
        unused.Run()
        return &Returned{}
      }`;
    expect(await relationsIn(fixture, 'implements', 'overrides')).toEqual(
      used.flatMap((name) => [`${name} implements Runner`, `${name}.Run overrides Runner.Run`]),
    );
  });

  it('trusts a use when some methods come from another module', async () => {
    const fixture = `
      //- a.go
      package app
      import "example.com/net"
      type Conn interface{ net.Conn; Name() string; Reset() }
      type used struct{ net.TCP }
      func (used) Name() string
      type unused struct{}
      func (unused) Name() string
      func (unused) Reset()
      var _ Conn = used{}`;
    expect(await relationsIn(fixture, 'implements', 'overrides')).toEqual([
      'used implements Conn',
      'used.Name overrides Conn.Name',
    ]);
  });
});
