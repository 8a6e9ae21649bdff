import { describe, expect, it } from 'vitest';
import { check, load } from '../../support/fixture.ts';
import { dump, edit, graphOf } from '../../support/graph.ts';
import { edges, unbound } from './helpers.ts';

describe('linkage', () => {
  it('joins a prototype to its definition, whose id stands for both', async () => {
    const { id } = await check(`
      //- include/lib.h
      int «=add»add(int, int);
      extern int «=count»count;
      //- src/lib.c
      #include "lib.h"
      int «=count»count = 0;
      int «=add»add(int a, int b) { «count»count++; return a + b; }
      //- app/main.cc
      extern "C" {
      #include <lib.h>
      }
      int main() { int count = 1; return «add»add(count, ::«count»count); }
    `);
    expect([id('add'), id('count')]).toEqual(['src/lib.c::add::function', 'src/lib.c::count::variable']);
  });

  it('keeps static and anonymous-namespace names in their file', () =>
    check(`
      //- a.c
      static int «=a»helper(void);
      int run(void) { return «a»helper(); }
      static int «=a»helper(void) { return 1; }
      //- b.cc
      namespace { int «=b»helper() { return 2; } }
      int go() { return «b»helper(); }
      //- c.c
      int other(void) { return «?»helper(); }
    `));

  it('keeps apart the namesakes of two programs', () =>
    check(`
      //- one/util.h
      void «=one»setup(void);
      //- one/util.c
      #include "util.h"
      void «=one»setup(void) {}
      //- one/main.c
      #include "util.h"
      int main(void) { «one»setup(); }
      //- two/util.c
      void «=two»setup(void) {}
      //- two/main.c
      extern void «=two»setup(void);
      int main(void) { «two»setup(); }
    `));

  it('makes one symbol of the definitions for several platforms that share a prototype', async () => {
    const { id } = await check(`
      //- os.h
      int «=now»now(void);
      //- unix/os.c
      #include "os.h"
      int «=now»now(void) { return 1; }
      //- win/os.c
      #include "../os.h"
      int «=now»now(void) { return 2; }
      int later(void) { return «now»now() + 1; }
    `);
    expect(id('now')).toBe('os.h::now::function');
  });

  it('completes an opaque struct, and tells a tag from a function of its name', () =>
    check(`
      //- conn.h
      typedef struct «conn»conn «=alias»conn_t;
      «alias»conn_t *«=open»conn(void);
      //- conn.c
      #include "conn.h"
      struct «=conn»conn { int «=fd»fd; };
      int fd_of(void) { return «open»conn()->«fd»fd + sizeof(struct «conn»conn); }
    `));

  it('joins methods, static members and nested classes that are defined outside their class', async () => {
    const { graph, id } = await check(`
      //- table.h
      namespace db {
      class «=Table»Table {
       public:
        typedef unsigned long Size;
        int «=get»Get(unsigned long key) const;
        int «=getName»Get(const char* name) const;
        static int «=open»open_;
       private:
        struct «=Rep»Rep;
        «Rep»Rep* «=rep»rep_;
      };
      void «=flush»Flush();
      }
      //- table.cc
      #include "table.h"
      namespace db {
      struct «Table»Table::«=Rep»Rep { int «=size»size; };
      int «Table»Table::«=open»open_ = 0;
      }
      int db::«Table»Table::«=get»Get(Size key) const { «flush»Flush(); return «rep»rep_->«size»size + «open»open_; }
      int db::«Table»Table::«=getName»Get(const char* name) const { return «get»Get(1UL); }
      void db::«=flush»Flush() {}
    `);
    expect(graph.container(id('get'))).toBe(id('Table'));
    expect(id('flush')).toBe('table.h::db.Flush::function');
  });
});

describe('includes', () => {
  it('sees what is included, directly or not, and nothing else', () =>
    check(`
      //- a.h
      #include "b.h"
      //- b.h
      #include "a.h"
      struct «=point»point { int x; };
      //- unrelated.h
      typedef int «=handle»handle;
      //- main.c
      #include "a.h"
      struct «point»point p;
      «?»handle h;
    `));

  it('lets a header rely on what its includer has included', () =>
    check(`
      //- types.h
      typedef int «=id»id;
      //- part.h
      «id»id next(void);
      //- all.h
      #include "types.h"
      #include "part.h"
    `));

  it('tells standard, third-party and missing headers apart', async () => {
    const { graph } = await load(`
      //- compat/string.h
      int strlen(int);
      //- main.c
      #include <string.h>
      #include <curl/curl.h>
      #include "gone.h"
      int main(void) { curl_easy_init(); return strlen("a"); }
    `);
    expect(edges(graph, 'imports')).toEqual(['main.c::::module -> <external>::curl::package']);
    expect(edges(graph, 'calls')).toEqual(['main.c::main::function -> <external>::curl::package']);
    expect(unbound(graph)).toEqual(['gone.h: module not found']);
  });

  it('takes a name for the C library’s only where a header could declare it', async () => {
    const call = 'void f(void) { log(1); }';
    expect(unbound(await graphOf({ 'a.c': call }))).toEqual(['log: name not found']);
    expect(unbound(await graphOf({ 'a.c': `#include <math.h>\n${call}` }))).toEqual([]);
  });

  const variants = {
    'fast/config.h': 'int limit(void);',
    'safe/config.h': 'int limit(void);',
    'src/main.c': '#include <config.h>\n',
  };
  const commands = (root, flags) =>
    JSON.stringify([{ directory: `${root}/build`, file: `${root}/src/main.c`, ...flags }]);

  it('follows compile_commands.json, wherever the checkout was', async () => {
    const graphs = [];
    for (const text of [
      commands('/home/a/app', { command: 'cc -I/usr/include -I "/home/a/app/safe" -c main.c' }),
      commands('/ci/work', { arguments: ['cc', '-isystem', '../safe'] }),
      commands('C:\\src', { arguments: ['cl', '/IC:\\src\\safe'] }),
    ]) {
      graphs.push(await graphOf({ ...variants, 'build/compile_commands.json': text }));
    }
    expect(edges(graphs[0], 'imports')).toEqual(['src/main.c::::module -> safe/config.h::::module']);
    expect(graphs.map(dump)).toEqual(graphs.map(() => dump(graphs[0])));
  });

  it('reports a compile_commands.json that it cannot read', async () => {
    const graph = await graphOf({ ...variants, 'compile_commands.json': '[{' });
    expect(dump(graph).join('\n')).toContain('compile_commands.json: not valid JSON');
  });

  it('resolves again only the files that an edit can affect', async () => {
    const graph = await graphOf({
      'a.h': 'struct a { int x; };\nint f(void);',
      'a.c': '#include "a.h"\nint f(void) { return 1; }',
      'b.c': '#include "a.h"\nint g(struct a *p) { return p->x; }',
      'c.c': '#include "a.h"\nint h(void) { return f(); }',
    });
    const body = await edit(graph, { 'a.c': '#include "a.h"\nint f(void) { return 1 + 2; }' });
    const field = await edit(graph, { 'a.h': 'struct a { int y; };\nint f(void);' });
    expect([body.resolved, field.resolved]).toEqual([['a.c'], ['a.h', 'b.c']]);
    expect(unbound(field.graph)).toEqual(['x: member not found']);
  });
});
