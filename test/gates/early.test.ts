// A diff that is asked for before the first index has ended is the one that the whole graphs give.
// KNOCKON_SEED and KNOCKON_RUNS explore further than the default.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contextOf } from '../../server/gates/sides.ts';
import { gateRequests } from '../../server/requests/gates.ts';
import { EDITS } from '../runtime/edits.ts';
import { healthy, PROJECTS } from '../runtime/projects.ts';
import { open } from '../runtime/support.ts';
import { tempRepo } from '../support/process.ts';
import { applied, at, compareEarlyDiff, comparisonOf } from './support.ts';

const seed = Number(process.env.KNOCKON_SEED ?? 1);
const numRuns = Number(process.env.KNOCKON_RUNS ?? 60);

const isEarly = async (files, edits) =>
  compareEarlyDiff(files, applied(files, edits), await comparisonOf(files, edits));

const GO = {
  'go.mod': 'module shop\n',
  'README.md': 'A shop.\n',
  'money/money.go': `package money

import "strings"

const Unit = "eur"

type Sum struct{ Cents int }
type Note struct{ Text string }

func Parse(text string) Sum { return Sum{len(strings.TrimSpace(text))} }
func Make() Sum { return Sum{} }

func (s Sum) Add(other Sum) Sum { return Sum{s.Cents + other.Cents} }
`,
  'money/money_test.go': 'package money\n\nimport "testing"\n\nfunc TestParse(t *testing.T) { Parse("1") }\n',
  'cart/cart.go':
    'package cart\n\nimport "shop/money"\n\nvar Empty = money.Make()\n\nfunc Price() { money.Parse("2") }\n',
  'main.go': 'package main\n\nimport "shop/cart"\n\nfunc main() { println(cart.Empty.Cents) }\n',
};
const money = (...replacement) => ({ 'money/money.go': replacement });

const SERVED = {
  ...GO,
  'main.go': `package main

import "net/http"

func sums(w http.ResponseWriter, r *http.Request) {}
func main() { http.HandleFunc("/sums/eur", sums) }
`,
  ...applied(
    GO,
    money(/import "strings"([^]*)/, 'import ("net/http"; "strings")$1func Ask() { http.Get("/sums/" + Unit) }\n'),
  ),
};

const SCRIPTS = {
  'src/price.ts': `import { rate } from './rate';
export function price(net: number): number { return net * rate; }
export function label() { return { text: 'a' }; }
export class Cart { total(): number { return 1; } }
`,
  'src/rate.ts': 'export const rate = 2;\nexport const floor = 1;\n',
  'src/index.ts': "export { label as tag } from './price';\n",
  'src/view.ts': "import { tag } from './index';\nexport const shown = tag();\n",
  'src/page.ts': "import { shown } from './view';\nexport function show(): void { shown.text; }\n",
};
const price = (...replacement) => ({ 'src/price.ts': replacement });

describe('a diff before there is a graph', () => {
  it.each([
    ['a body', GO, money('s.Cents + other.Cents', 'func() int { return s.Cents }()')],
    ['a body and an import', GO, money(/import "strings"([^]*)len\(/, 'import "fmt"\nimport "strings"$1fmt.Println(')],
    ['a body that names what is not there', GO, money('s.Cents +', 's.Pence +')],
    ['a renamed function', GO, money('func Parse', 'func Read')],
    ['a parameter', GO, money('text string', 'text int')],
    ['a result that a variable passes on', GO, money('Make() Sum { return Sum{}', 'Make() Note { return Note{}')],
    ['a new test', GO, { 'money/money_test.go': [/$/, 'func TestMake(t *testing.T) { Make() }\n'] }],
    ['a line above a request', SERVED, money('func Parse', '// Parse reads a sum.\nfunc Parse')],
    ['prose', GO, { 'README.md': 'A store.\n', 'NEWS.md': 'Renamed.\n' }],
    ['a method in TypeScript', SCRIPTS, price('return 1;', 'return [1].map((each) => each).length;')],
    ['a body and an import in TypeScript', SCRIPTS, price(/\{ rate \}([^]*)net \*/, '{ floor, rate }$1floor *')],
  ])('is given for %s', async (_, files, edits) => expect(await isEarly(files, edits)).toBe(true));

  it.each([
    ['a field', GO, money('Cents int', 'Pence int')],
    ["a method's signature", GO, money('other Sum', 'other *Sum')],
    ['an interface in a body', GO, money('return Sum{} }', 'type adder interface{ Add(Sum) Sum }; return Sum{} }')],
    ['a constant in a URL', SERVED, money('"eur"', '"usd"')],
    ['a request', SERVED, money('"/sums/"', '"/totals/"')],
    ['a route', SERVED, { 'main.go': ['/sums/eur', '/sums/usd'] }],
    ['a new file', GO, { 'money/more.go': 'package money\n' }],
    ['a manifest', GO, { 'go.mod': 'module store\n' }],
    ['a new export in TypeScript', SCRIPTS, price(/$/, 'export const tax = 1;\n')],
  ])('waits for %s', async (_, files, edits) => expect(await isEarly(files, edits)).toBe(false));

  it('follows an inferred type through other names, or waits', async () => {
    const edits = price("{ text: 'a' }", "{ words: 'a' }");
    expect((await comparisonOf(SCRIPTS, edits)).affected).toContain('src/page.ts');
    await isEarly(SCRIPTS, edits);
  });

  it.each([
    ['typescript', PROJECTS.typescript],
    ['go', PROJECTS.go],
    ['shop', Object.fromEntries(Object.entries({ ...SERVED, ...SCRIPTS }).map(([path, text]) => [path, [text]]))],
  ])('equals the final one in the %s project, under edits', async (_, project) => {
    const step = fc.tuple(
      fc.constantFrom(...Object.keys(EDITS)),
      fc.constantFrom(...Object.keys(project)),
      fc.noBias(fc.nat(9999)),
    );
    let answered = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 2 }), async (steps) => {
      const [files, edits] = [healthy(project), {}];
      for (const [kind, file, number] of steps)
        Object.assign(edits, EDITS[kind]({ ...files, ...edits }, file, project[file], number));
      if ((await isEarly(files, edits)) && Object.entries(edits).some(([path, text]) => text !== files[path]))
        answered++;
    });
    await fc.assert(property, { seed, numRuns });
    expect(answered).toBeGreaterThan(0);
  });
});

describe('a project with an empty cache', () => {
  const OTHERS = Array.from({ length: 60 }, (_, n) => [`other/o${n}.go`, `package other\n\nvar O${n} = ${n}\n`]);
  const FILES = { ...GO, ...Object.fromEntries(OTHERS) };
  const RENAMED = applied(GO, money('func Parse', 'func Read'));

  async function diffIn(repo, params) {
    const project = await open(repo);
    const ask = () => gateRequests.diff.run(contextOf(project, project, new AbortController().signal), params);
    const answer = await ask();
    const wasEarly = project.latest() === undefined;
    await project.current();
    expect(answer).toEqual(await ask());
    return { wasEarly, broken: answer.broken.map(at) };
  }

  const committed = (files) => tempRepo(files, { git: true });

  const BROKEN = ['cart/cart.go:7:22', 'money/money_test.go:5:32'];

  it('compares the working tree, the index and commits', async () => {
    const repo = committed(FILES);
    repo.write(RENAMED);
    expect(await diffIn(repo, { risk: false })).toEqual({ wasEarly: true, broken: BROKEN });
    repo.git('add', '-A');
    repo.write(GO);
    expect(await diffIn(repo, { risk: false, staged: true })).toEqual({ wasEarly: true, broken: BROKEN });
    repo.git('commit', '-m', 'Rename');
    const revisions = { base: 'HEAD~', head: 'HEAD' };
    expect(await diffIn(repo, { risk: false, ...revisions })).toEqual({ wasEarly: true, broken: BROKEN });
  });

  it('leaves out on both sides what the config excludes', async () => {
    const repo = committed({ ...FILES, 'knockon.toml': '[index]\nexclude = ["cart/**"]\n' });
    repo.write(RENAMED);
    expect(await diffIn(repo, { risk: false })).toEqual({ wasEarly: true, broken: BROKEN.slice(1) });
  });

  it('waits for the whole graph only if there is a risk to rank', async () => {
    const repo = committed(FILES);
    repo.write(applied(GO, { 'money/money_test.go': ['Parse("1")', 'Parse()'] }));
    expect(await diffIn(repo, { risk: true })).toEqual({ wasEarly: true, broken: BROKEN.slice(1) });
    repo.write(RENAMED);
    expect((await diffIn(repo, { risk: true })).wasEarly).toBe(false);
  });
});
