// Code that a package or a framework runs with no word of its name: which tests a change to it selects.
import { describe, expect, it } from 'vitest';
import { changesIn } from '../../server/gates/diff/comparison.ts';
import { testsOfChange } from '../../server/queries/flows/selection.ts';
import { finish } from '../../server/scheduler/task.ts';
import { comparisonOf } from '../gates/support.ts';
import { project } from '../queries/support.ts';

/** The test files for an edit that turns the 1 in a file into a 2. */
async function select(files, path) {
  const comparison = await comparisonOf(files, { [path]: [/\b1\b/, '2'] });
  const listed = [{ path, change: 'modified' }];
  return finish(testsOfChange({ ...comparison, listed, changes: finish(changesIn(comparison)) })).files;
}

const SCRIPTS = {
  'src/all.test.ts': "import { run } from './all';\nit('a', () => run());\n",
  'src/other.test.ts': "it('b', () => {});\n",
};

describe('an object that is handed to a package', () => {
  it.each([
    ['a literal', 'const options = { enter: () => one() };\nexport const run = kit(options);'],
    ['a nested one', 'const hooks = { enter() { one(); } };\nexport const run = () => kit({ plugins: [hooks] });'],
    ['a result', 'const make = () => ({ enter() { one(); } });\nexport const run = () => kit(make());'],
    ['an instance', 'class Store { read() { one(); } }\nexport const run = () => kit(new Store());'],
    ['one with a type', 'const options: Options = { enter() { one(); } };\nexport const run = () => kit(options);'],
    ['one that is cast', 'export const run = () => kit({ enter() { one(); } } as Options);'],
    [
      'a result with a type',
      'function make(): Plugin { return { enter() { one(); } }; }\nexport const run = () => kit([make()]);',
    ],
    [
      'one through a wrapper',
      'const wrap = (o) => kit(o);\nconst options = { enter() { one(); } };\nexport const run = () => wrap(options);',
    ],
    [
      'an inline one through a wrapper',
      'const wrap = (o) => kit(o);\nexport const run = wrap({ enter() { one(); } });',
    ],
    ['a local one', 'export function run() { const o: Options = { enter() { one(); } }; kit(o); }'],
    [
      'a local one through a wrapper',
      'const wrap = (o) => kit(o);\nexport function run() { const o = { enter() { one(); } }; wrap(o); }',
    ],
    ['a callback', 'export const run = () => kit(one);'],
    ['a listener', "const bus = kit();\nbus.on('paid', () => one());\nexport const run = () => bus.emit('paid');"],
  ])('%s', async (_, code) => {
    const files = { ...SCRIPTS, 'src/all.ts': `import { kit } from 'kit';\nfunction one() { return 1; }\n${code}\n` };
    expect(await select(files, 'src/all.ts')).toEqual(['src/all.test.ts']);
  });

  it('is not one that stays in the repository', async () => {
    const code = 'const options = { enter: () => 1, name: "" };\nexport const run = () => options.name;\n';
    expect(await select({ ...SCRIPTS, 'src/all.ts': code }, 'src/all.ts')).toEqual([]);
  });

  it('in Python', async () => {
    const files = {
      'shop/feed.py': 'import kit\nclass Sink:\n    def take(self): return 1\ndef run(): kit.pump(Sink())\n',
      'tests/test_feed.py': 'from shop.feed import run\ndef test_run(): run()\n',
    };
    expect(await select(files, 'shop/feed.py')).toEqual(['tests/test_feed.py']);
  });
});

describe('a pattern of files', () => {
  const RULES = ['src/rules/flat.ts', 'src/rules/deep/step.ts', 'src/rules/old.js', 'src/rates.ts'];
  const [FLAT, STEP, OLD, RATES] = RULES;

  it.each([
    ["import.meta.glob<{ f: () => number }>('./rules/*.ts', { eager: true })", [FLAT]],
    ["import.meta.glob(['/src/rules/**/*.{ts,js}', '!**/flat.ts'])", [STEP, OLD]],
    ["import.meta.glob('@/rules/deep/*')", [STEP]],
    ["import.meta.glob('./*.ts')", [RATES]],
    [`import.meta.glob('./rules/${'*a'.repeat(20)}')`, [FLAT, STEP, OLD]],
    [String.raw`require.context('./rules', false, /\.ts$/)`, [FLAT]],
    ["require.context('./rules')", [FLAT, STEP, OLD]],
    ['import(/* lazy */ `./rules/${name}.js`)', [FLAT, STEP, OLD]],
    ["require('./rules/deep/' + name)", [STEP]],
    ["require(path.join(dir, 'deep', name))", [STEP]],
    ['fs.readdirSync(dir).map((each) => require(each))', [FLAT, STEP, OLD]],
    ['fs.readdirSync(dir)', []],
    ['import(name)', []],
    ['import(`dayjs/locale/${name}.js`)', []],
    ["0 /* import.meta.glob('./rules/*.ts') */", []],
  ])('%s', async (code, loaded) => {
    const files = {
      ...SCRIPTS,
      ...Object.fromEntries(RULES.map((path) => [path, 'export function weigh() { return 1; }\n'])),
      'src/all.ts': `const dir = path.join(__dirname, 'rules');\nexport const run = (name = 'flat') => ${code};\n`,
    };
    const found = [];
    for (const path of RULES) if ((await select(files, path)).includes('src/all.test.ts')) found.push(path);
    expect(found).toEqual(loaded);
  });

  it('loads what a matching file passes on, its top-level code, and prose', async () => {
    const files = {
      ...SCRIPTS,
      'src/all.ts': "const all = import.meta.glob(['./*/index.ts', '../posts/*.md']);\nexport const run = () => all;\n",
      'src/cart/index.ts': "export * from './sum';\nglobalThis.carts = 1;\n",
      'src/cart/sum.ts': 'export function sum() { return 1; }\n',
      'posts/first.md': 'Post 1',
    };
    for (const path of ['src/cart/index.ts', 'src/cart/sum.ts', 'posts/first.md'])
      expect(await select(files, path)).toEqual(['src/all.test.ts']);
  });

  it.each([
    'import_module(f"shop.plugins.{name}")',
    'import_module("shop.plugins.%s" % name)',
    'import_module(f".plugins.{name}", __package__)',
    'import_module(__package__ + ".plugins." + name)',
    '[import_module(each.name) for each in pkgutil.walk_packages(plugins.__path__)]',
  ])('%s', async (code) => {
    const files = {
      'shop/load.py': `from importlib import import_module\ndef run(name): return ${code}\n`,
      'shop/plugins/flat.py': 'def weigh(): return 1\n',
      'shop/rates.py': 'def rate(): return 1\n',
      'tests/test_load.py': 'from shop.load import run\ndef test_run(): run("a")\n',
    };
    expect(await select(files, 'shop/plugins/flat.py')).toEqual(['tests/test_load.py']);
    expect(await select(files, 'shop/rates.py')).toEqual([]);
  });

  it('is a possible use, at its place', async () => {
    const { usages, labels } = await project(`
      //- rules/flat.ts
      export function «=flat»flat() {}
      function «=hidden»hidden() {}
      //- all.ts
      export const all = import.meta.glob(«glob»'./rules/*.ts');
    `);
    expect(labels(usages('flat').possible)).toEqual(['glob']);
    expect(usages('flat').possible[0].reason).toBe('loaded by a pattern');
    expect(usages('hidden').complete).toBe(true);
  });
});

describe('a handler that is found by its message', () => {
  it('in C#', async () => {
    const test = (name, code) =>
      `using Xunit;\nnamespace App;\npublic class ${name}(MediatR.IMediator m) { [Fact] public void Runs() => ${code}; }\n`;
    const type = (code) => `using MediatR;\nusing FluentValidation;\nnamespace App;\n${code}\n`;
    const files = {
      'App/Messages.cs': type('public record Ask(int Id) : IRequest<Quote>;\npublic record Quote(int Sum);'),
      'App/Asked.cs': type(
        'class Asked : IRequestHandler<Ask, List<Quote>> { public Quote Handle(Ask a) => new Quote(1); }',
      ),
      'App/Rules.cs': type('class Rules : AbstractValidator<Ask> { public Rules() { RuleFor(a => a.Id).Min(1); } }'),
      'App/Timed.cs': type('class Timed<A, B> : IPipelineBehavior<A, B> { public int Handle(A a) => 1; }'),
      'App.Tests/AskTests.cs': test('AskTests', 'm.Send(new Ask(3))'),
      'App.Tests/QuoteTests.cs': test('QuoteTests', 'new Quote(3).ToString()'),
    };
    expect(await select(files, 'App/Asked.cs')).toEqual(['App.Tests/AskTests.cs']);
    expect(await select(files, 'App/Rules.cs')).toEqual(['App.Tests/AskTests.cs']);
    expect((await select(files, 'App/Timed.cs')).toSorted()).toEqual([
      'App.Tests/AskTests.cs',
      'App.Tests/QuoteTests.cs',
    ]);
  });

  it('in Java, where a subtype is sent', async () => {
    const files = {
      'src/main/java/Event.java': 'interface Event {}\nrecord Paid() implements Event {}\n',
      'src/main/java/Till.java': 'class Till { static void pay(Publisher p) { p.publishEvent(new Paid()); } }\n',
      'src/main/java/Mail.java': 'class Mail { @EventListener int send(Event e) { return 1; } }\n',
      'src/test/java/TillTest.java': 'class TillTest { @Test void pays() { Till.pay(null); } }\n',
      'src/test/java/OtherTest.java': 'class OtherTest { @Test void runs() {} }\n',
    };
    expect(await select(files, 'src/main/java/Mail.java')).toEqual(['src/test/java/TillTest.java']);
  });

  it('in TypeScript', async () => {
    const files = {
      ...SCRIPTS,
      'src/all.ts': 'export class Pay {}\nexport const run = (bus) => bus.send(new Pay());\n',
      'src/pay.ts':
        "import { Pay } from './all';\n@CommandHandler(Pay)\nexport class Payer { execute() { return 1; } }\n",
    };
    expect(await select(files, 'src/pay.ts')).toEqual(['src/all.test.ts']);
  });

  const [ORDER, OTHER] = ['tests/test_order.py', 'tests/test_other.py'];
  const SHOP = {
    'shop/models.py': 'class Order: pass\n',
    [ORDER]: 'from shop.models import Order\ndef test_order(): Order()\n',
    [OTHER]: 'def test_other(): pass\n',
  };

  it.each([
    ['@receiver(post_save, sender=Order)\ndef notify(**_): return 1\n', [ORDER]],
    ['def notify(**_): return 1\npost_save.connect(notify, sender=Order)\n', [ORDER]],
    ['@event.listens_for(Order, "after_insert")\ndef notify(*_): return 1\n', [ORDER]],
    ['@receiver(post_save)\ndef notify(**_): return 1\n', [ORDER, OTHER]],
  ])('in Python: %s', async (code, tests) => {
    const files = { ...SHOP, 'shop/signals.py': `from shop.models import Order\n${code}` };
    expect(await select(files, 'shop/signals.py')).toEqual(tests);
  });
});

describe('a dotted path in the settings', () => {
  it.each([
    ['shop.auth.Backend', 'class Backend:\n    def authenticate(self): return 1\n', true],
    ['shop.auth.Backend', 'class Base:\n    def get_user(self): return 1\nclass Backend(Base): pass\n', true],
    ['shop.auth.user_of', 'def user_of(request): return 1\n', true],
    ['shop.Backend', 'class Backend:\n    def authenticate(self): return 1\n', false],
  ])('%s', async (path, code, isSelected) => {
    const files = {
      'shop/auth.py': code,
      'site/settings.py': `BACKENDS = ["${path}"]\n`,
      'tests/test_login.py': 'def test_login(client): client.login()\n',
    };
    expect(await select(files, 'shop/auth.py')).toEqual(isSelected ? ['tests/test_login.py'] : []);
  });
});

describe('a member of a class whose base is from a package', () => {
  const selected = (member, base = 'kit.Field') =>
    select(
      {
        'fields.py': `import abc, json, kit\nclass Url(${base}):\n    ${member}\n    def own(self): ...\ndef make(): return Url()\ndef idle(url: Url): url.save()\n`,
        'test_fields.py': 'from fields import make\ndef test_make(): make()\n',
        'test_other.py': 'def test_other(): ...\n',
      },
      'fields.py',
    );

  it.each([
    ['a field', 'limit = 1'],
    ['a method that nothing calls', 'def to_value(self): return 1'],
    ['one that passes the call on', 'def save(self): super().save(1)'],
    ['a field of an inner class', 'class Meta:\n        limit = 1'],
  ])('selects the tests of the class: %s', async (_, member) =>
    expect(await selected(member)).toEqual(['test_fields.py']),
  );

  it.each([
    ['a method that nothing calls', 'def default(self, value): return 1'],
    ['one that passes the call on', 'def save(self): super().save(1)'],
    ['a field that nothing reads', 'item_separator = 1'],
  ])('or from the standard library: %s', async (_, member) => {
    expect(await selected(member, 'json.JSONEncoder')).toEqual(['test_fields.py']);
    expect(await selected(member, 'abc.ABC')).toEqual([]);
  });

  it.each([
    [
      'lib.ts',
      'export class Tally extends Map { set(k, v) { return super.set(k, 1); } }',
      'lib.test.ts',
      "import { Tally } from './lib';\nit('a', () => new Tally([[0, 0]]));",
    ],
    [
      'src/main/java/Lru.java',
      'class Lru extends java.util.LinkedHashMap { protected boolean removeEldestEntry(Entry e) { return size() > 1; } }',
      'src/test/java/LruTest.java',
      'class LruTest { @Test void a() { new Lru().put("", ""); } }',
    ],
    [
      'Sink.cs',
      'class Sink : System.IO.MemoryStream { public override void Flush() { Position = 1; } void Again() { Flush(); } }',
      'tests/SinkTests.cs',
      'public class SinkTests { [Fact] public void A() { new Sink().Close(); } }',
    ],
    [
      'sink.hpp',
      '#include <streambuf>\nstruct Sink : std::streambuf { int sync() override { return 1; } void again() { sync(); } };',
      'tests/sink_test.cpp',
      '#include <gtest/gtest.h>\n#include "../sink.hpp"\nTEST(Sinks, A) { Sink().pubsync(); }',
    ],
  ])('or from the standard library, in %s', async (path, code, testPath, test) =>
    expect(await select({ [path]: code, [testPath]: test }, path)).toEqual([testPath]),
  );

  it('selects none for a method that only the repository calls, or without such a base', async () => {
    expect(await selected('def save(self): return 1')).toEqual([]);
    expect(await selected('limit = 1', 'object')).toEqual([]);
  });
});
