import { expect, it } from 'vitest';
import { glance } from '../../../server/languages/go/glance.ts';
import { graphOf } from '../../support/graph.ts';

const FORMS = {
  grouped: 'type (\n\tA = []*B // }\n\tC interface {\n\t\tRead(x *D) error\n\t}\n)',
  continued: 'type A =\n\t*B\ntype C[\n\tT any,\n] D[T]\ntype\nE pkg.\n\tF',
  commented: 'type A interface /* { */ {\n\t// "}\n\tio.Closer\n\tB\n}',
  local:
    'func f(x any) {\n\tswitch x.(type) {\n\tcase int:\n\t\ttype A interface{ Go() B }\n\t\ttype C = func()\n\t}\n}',
  quoted: 'var a, b = \'"\', `"`\ntype A interface{ Go(struct{ X int `json:"}"` }) B }',
  listed: "var (a, b = 1, 2; c int)\nconst /* d */ e = 1\nfunc\nf() {}\ntype(G H)\nconst (\n\ti = '(' /*\n*/ j\n)",
  methods:
    'type A B\nfunc f()\nfunc (a *A) M() {}\nfunc(A)N(){}\nfunc /* ) */ (\n\tc (*C[T]),\n) /* d */ O() {}\nfunc\n(Größe) Maß() {}',
  built: 'type A /* b */ B\ntype (C D; E[T any] p.F[T]; G=H)\ntype I interface{J;p.K[int]}\ntype Ä Ö\ntype L[T any]M',
  valued:
    'type A B\nconst (\n\ta = "a"\n\tb, c = \'b\', 1 +\n\t\t2\n\td\n)\nvar e, f []A\nvar g = func() { var h int }',
  oneLine: 'const (a = iota; b)\ntype (F func(); G H)',
  returns: 'const (\r\ta = iota\r\tb\r)\ntype A B\r\n',
  unfinished: 'type C = D\ntype A interface { Read() B }\ntype E struct {\n\tX int',
};

const mayPublish = (key, text) => glance.publishing(key, [{ path: 'a.go', text }]).length > 0;

const keysOf = async (text) => (await graphOf({ 'a.go': text })).file('a.go').decls.flatMap((decl) => decl.published);

it.each(Object.entries(FORMS))('finds each key that a file publishes in its text: %s', async (_, form) => {
  const text = `package p\n\n${form}\n`;
  const keys = await keysOf(text);
  expect(keys.filter((key) => !key.startsWith('p'))).not.toEqual([]);
  expect(keys.filter((key) => !mayPublish(key, text))).toEqual([]);
});

it.each([
  'type A B\nfunc *a(x *A) {}',
  'type A B\nfunc (a *A) Get Name() {}',
  'type A B\nfunc (a *A Name() {}',
  'type A B\ntype *C struct{}',
  'type Buffe)ruct {\n\tb []byte\n}',
  'type A B\nvar) a = 1',
  'type A interface {\n\t"Reader\n}',
])('finds what the parser makes of a declaration that is half written: %j', async (form) => {
  const text = `package p\n\n${form}\n`;
  const keys = await keysOf(text);
  expect(keys.length).toBeGreaterThan(1);
  expect(keys.filter((key) => !mayPublish(key, text))).toEqual([]);
});

it('rules out a file that only uses the names of a key', async () => {
  const keys = await keysOf('package p\ntype A interface{ Read(B) }\ntype C = B\n');
  const text =
    'package q\n// An interface of type B.\ntype S struct{ b B }\nfunc (S) Read(b B, x interface{}) { b = B{} }\n';
  expect(keys.filter((key) => mayPublish(key, text))).toEqual([]);
});

it('rules out a file whose types and functions only take or give a type', async () => {
  const keys = await keysOf('package p\ntype A B\nfunc (B) M() {}\n');
  const text =
    'package p\ntype F func() B\ntype L []*B\ntype I interface{ M(b B) B }\nfunc (L) M(b B) {}\nfunc f(b B) {}\n';
  expect(keys).toEqual(['p.A', '+B', 'p.B.M', 'p.B.']);
  expect(keys.filter((key) => mayPublish(key, text))).toEqual([]);
});
