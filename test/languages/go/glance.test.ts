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
  unfinished: 'type C = D\ntype A interface { Read() B }\ntype E struct {\n\tX int',
};

const keysOf = async (text) => (await graphOf({ 'a.go': text })).file('a.go').decls.flatMap((decl) => decl.published);

it.each(Object.entries(FORMS))('finds each key that a file publishes in its text: %s', async (_, form) => {
  const text = `package p\n\n${form}\n`;
  const keys = await keysOf(text);
  expect(keys.filter((key) => !key.startsWith('p'))).not.toEqual([]);
  expect(keys.filter((key) => !glance.publishing(key)({ path: 'a.go', text }))).toEqual([]);
});

it('rules out a file that only uses the names of a key', async () => {
  const keys = await keysOf('package p\ntype A interface{ Read(B) }\ntype C = B\n');
  const text =
    'package q\n// An interface of type B.\ntype S struct{ b B }\nfunc (S) Read(b B, x interface{}) { b = B{} }\n';
  expect(keys.filter((key) => glance.publishing(key)({ path: 'b.go', text }))).toEqual([]);
});
