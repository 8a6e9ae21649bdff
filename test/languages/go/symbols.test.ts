import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/scheduler/task.ts';
import { usages } from '../../../server/queries/impact.ts';
import { check, load } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';
import { inModule } from './helpers.ts';

describe('symbols', () => {
  it('lists named things and no locals', async () => {
    const graph = await graphOf({
      'a.go': `package app
        type Config struct{ Server struct{ Port int }; Base }
        type Base interface{ Open() }
        type Port int
        const A, _ = 1, 2
        var b int
        func init() {}
        func init() { type row struct{ n int }; var local row }
        func (c *Config) Load() {}`,
    });
    expect(graph.symbolsIn('a.go').map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`)).toEqual([
      'module a.go',
      'struct Config',
      'field Config.Server',
      'field Config.Server.Port',
      'interface Base',
      'method Base.Open',
      'type Port',
      'constant A',
      'variable b',
      'function init',
      'function init#2',
      'struct init#2.row',
      'field init#2.row.n',
      'method Config.Load',
    ]);
  });

  it('recognises tests and counts their assertions', async () => {
    const graph = await graphOf({
      'a.go': 'package app\nfunc Example() {}\nfunc (s *Shared) TestShared(c *check.C) { c.Assert(1, Equals, 1) }',
      'a_test.go': `package app
        func TestA(t *testing.T) {
          t.Run("a", func(st *testing.T) { st.Fatalf(""); require.NoError(st, nil) })
          t.Log(fmt.Errorf(""), err.Error())
        }
        func BenchmarkA(b *testing.B) {}
        func FuzzA(f *testing.F) {}
        func ExampleA_b() {}
        func (s *StoreSuite) TestB() { s.Equal(1, 1); s.Require().Nil(nil); s.helper() }
        func (s *StoreSuite) SetupTest() {}
        func TestMain(m *testing.M) {}
        func Testify(t *testing.T) {}`,
    });
    const tests = graph.files().flatMap((file) => file.decls.filter(({ kind }) => kind === 'test'));
    expect(Object.fromEntries(tests.map(({ name, assertions }) => [name, assertions]))).toEqual({
      TestShared: 1,
      TestA: 2,
      BenchmarkA: 0,
      FuzzA: 0,
      ExampleA_b: 0,
      TestB: 2,
    });
  });

  it('calls a consumer renamed through a type alias, but not through a package alias', async () => {
    const { graph, id } = await load(
      inModule(`
      //- models/user.go
      package models
      type «=user»UserPayload struct{}
      //- api/api.go
      package api
      import "example.com/app/models"
      type ResponseModel = models.UserPayload
      type Defined models.UserPayload
      //- main.go
      package main
      import ("example.com/app/api"; m "example.com/app/models")
      func aliased(api.ResponseModel) {}
      func qualified(m.UserPayload) {}
      func distinct(api.Defined) {}`),
    );
    const { consumers } = finish(usages(graph, graph.symbol(id('user')), {}));
    expect(consumers.filter(({ file }) => file === 'main.go')).toMatchObject([
      { symbol: 'main.go::aliased::function', name: 'ResponseModel', renamed: true },
      { symbol: 'main.go::qualified::function', name: 'UserPayload', renamed: false },
    ]);
  });
});

describe('damaged code', () => {
  it('loses only what is damaged', async () => {
    await check(
      inModule(`
      //- a.go
      package app
      func broken() { x := := ; «f»f() }
      func «=f»f() {}
      func after() { «f»f() }`),
      { damaged: ['a.go'] },
    );
  });

  it('survives a file cut at any point, and types that contain themselves', async () => {
    const text = `package app
      import m "a/b"
      type A struct{ *A; B; m.C[int]; x, y func(...int) (z int) }
      type B = B
      type P *P
      type I interface{ I; ~int | U; M() I }
      type U interface{ U | I }
      type G[T G[T]] struct{ *G[G[T]] }
      const ( c, d = iota, d; e, f )
      func (g *G[T]) M(p P, u U) I { for k := range p.x { switch v := u.(type) { case A: return A{x: v.w[k](g.q)} } } }`;
    for (let end = text.length; end > 0; end -= 3) {
      const graph = await graphOf({ 'a.go': text.slice(0, end) });
      expect(graph.file('a.go')).toBeDefined();
      expect(dump(graph).filter((line) => line.includes('internal error'))).toEqual([]);
    }
  });
});
