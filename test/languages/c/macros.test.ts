import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';
import { linesWith, unbound } from './helpers.ts';

describe('macros', () => {
  it('are symbols whose bodies mention symbols', async () => {
    const { graph, id } = await check(`
      //- log.h
      void «=write»write_log(const char *text);
      int «=level»level;
      #define «=LOG»LOG(level) do { «write»write_log(#level); } while (level)
      #define «=ON»VERBOSE 1
      //- main.c
      #include "log.h"
      #if defined(«ON»VERBOSE) && !defined(QUIET)
      int main(void) { «LOG»LOG(«level»level); }
      #endif
    `);
    expect(graph.incoming(id('write')).map(({ from }) => from)).toEqual([id('LOG')]);
    expect(unbound(graph)).toEqual([]);
  });

  it('declare fields', () =>
    check(`
      //- uv.h
      #define PRIVATE_FIELDS int «=flags»flags;
      #define «=FIELDS»HANDLE_FIELDS \\
        struct loop *«=loop»loop; /* shared */ \\
        PRIVATE_FIELDS
      struct loop { int «=time»time; };
      struct timer {
        «FIELDS»HANDLE_FIELDS
        int «=due»due;
      };
      //- timer.c
      #include "uv.h"
      int left(struct timer *t) { return t->«due»due - t->«loop»loop->«time»time + t->«flags»flags; }
    `));

  it('take types and members as arguments, and have a type', () =>
    check(`
      //- list.c
      #define container_of(ptr, type, member) ((type *)((char *)(ptr) - offsetof(type, member)))
      #define ENTRY(ptr, type, member) container_of(ptr, type, member)
      #define NAME_OF(x) #x
      struct node { struct node *next; };
      struct «=job»job { struct node «=link»link; int «=id»id; };
      int «=global»link;
      int id_of(struct node *link) { return ENTRY(link, struct «job»job, «link»link)->«id»id; }
      const char *name = NAME_OF(link);
    `));

  it('declare lists the way <sys/queue.h> does', () =>
    check(`
      //- queue.h
      #define TAILQ_HEAD(name, type) struct name { struct type *first; }
      #define TAILQ_ENTRY(type) struct { struct type *next; }
      #define TAILQ_FIRST(head) ((head)->first)
      #define TAILQ_FOREACH(var, head, field) for ((var) = TAILQ_FIRST(head); (var); (var) = (var)->field.next)
      //- main.c
      #include "queue.h"
      struct «=pane»pane { int «=width»width; TAILQ_ENTRY(«pane»pane) «=entry»entry; };
      TAILQ_HEAD(«=panes»panes, «pane»pane);
      int total(struct «panes»panes *all) {
        struct «pane»pane *p;
        int sum = TAILQ_FIRST(all)->«width»width;
        TAILQ_FOREACH(p, all, «entry»entry)
          sum += p->«width»width;
        return sum;
      }
    `));

  it('open namespaces', () =>
    check(`
      //- lib.h
      #define LIB_BEGIN_NAMESPACE namespace lib { inline namespace v2 {
      #define LIB_END_NAMESPACE }}
      LIB_BEGIN_NAMESPACE
      int «=inner»size();
      LIB_END_NAMESPACE
      int «=outer»size();
      //- main.cc
      #include "lib.h"
      int main() { return lib::«inner»size() + «outer»size(); }
    `));

  it('are checked for their number of arguments', async () => {
    const graph = await graphOf({ 'a.c': '#define MAX(a, b) a\nint x = MAX(1, 2);\nint y = MAX(1);\n' });
    expect(linesWith(graph, 'WrongArity')).toEqual([3]);
  });

  it('change when their tokens do, and not with their layout', async () => {
    const hashOf = async (text) => (await graphOf({ 'a.h': text })).file('a.h').decls[1].bodyHash;
    expect(await hashOf('#define A (1 + 2)')).toBe(await hashOf('#define A \\\r\n (1+2) // three'));
    expect(await hashOf('#define A (1 + 2)')).not.toBe(await hashOf('#define A (1 + 3)'));
  });
});

describe('conditionals', () => {
  it('indexes every branch', () =>
    check(`
      //- os.c
      #ifdef _WIN32
      typedef struct { int «=handle»handle; } «=file»file;
      static int «=win»win_read(void) { return 0; }
      #else
      typedef struct { int «=fd»fd; } «=file»file;
      #endif
      int get(«file»file *f) {
      #ifdef _WIN32
        if (f->«handle»handle && «win»win_read()) {
      #else
        if (f->«fd»fd) {
      #endif
          return 1 +
      #if A
            f->«fd»fd
      #else
            f->«handle»handle
      #endif
          ;
        }
      }
    `));

  it('passes over prose in #if 0', () =>
    check(`
      //- a.c
      #if 0
      This isn't code ( at all
      #endif
      int «=f»f(void) { return «f»f(); }
    `));
});

describe('code that the grammars misread', () => {
  it('reads export and annotation macros', () =>
    check(`
      //- port.h
      #define «=EXPORT»EXPORT
      #define «=GUARDED»GUARDED_BY(x)
      #ifdef __cplusplus
      extern "C" {
      #endif
      «EXPORT»EXPORT «?»DWORD WINAPI «=start»start(void *arg);
      void printflike(1, 2) «=say»say(const char *, ...) __attribute__((nonnull));
      API(struct item *) «=first»first(void);
      UNUSED(static int «=twice»twice(int x)) { return x * 2; }
      struct item { int «=n»n; };
      #ifdef __cplusplus
      }
      #endif
      //- cache.h
      #include "port.h"
      class «EXPORT»EXPORT «=Cache»Cache final {
       public:
        «EXPORT»EXPORT Cache(«?»Options options = {});
        void «=clear»Clear() const LOCKS_EXCLUDED(«mu»mu_) { «start»start(«size»size_); «say»say("%" PRIu64 "\\n"); }
       private:
        «?»Mutex «=mu»mu_;
        int* const «=size»size_ «GUARDED»GUARDED_BY(«mu»mu_);
      };
      inline int use(«Cache»Cache& c) { c.«clear»Clear(); return «twice»twice(«first»first()->«n»n); }
    `));

  it('keeps names that are only spelled like macros, or are in parentheses', () =>
    check(`
      //- lua.h
      typedef struct { int «=top»top; } «=STATE»STATE;
      enum mode { READ, «=WRITE»WRITE };
      #define cast(t, exp) ((t)(exp))
      LUA_API «STATE»STATE *(«=open»open_state) (void);
      LUA_API «?»lua_Integer («=len»length) («STATE»STATE *s);
      always_inline «?»lua_Integer get(void *p) { return «len»length(«open»open_state()) + cast(«STATE»STATE *, p)->«top»top + «WRITE»WRITE; }
    `));

  it('reads Qt classes', () =>
    check(`
      //- button.h
      class Button : public «?»QWidget {
        Q_OBJECT
        Q_PROPERTY(int width READ «size»size)
       public slots:
        void press() { emit «pressed»pressed(«size»size()); }
       signals:
        void «=pressed»pressed(int);
       public:
        int «=size»size() const;
      };
    `));

  it('reads a C header that uses keywords of C++ as names', () =>
    check(`
      //- node.h
      struct node { int «=class»class; struct node *«=new»new; };
      static inline int kind(struct node *this) { return this->«new»new->«class»class; }
    `));

  it('reads a conversion operator that is defined outside its class', () =>
    check(`
      //- a.cc
      struct Stream { «=bool»operator bool() const; bool «=ok»ok; };
      inline Stream::«=bool»operator bool() const { return «ok»ok; }
    `));

  it('keeps the namespace around an unclosed bracket', () =>
    check(
      `
      //- a.h
      namespace db { int «=open»open(); }
      //- a.cc
      #include "a.h"
      namespace db {
      int before() { return «open»open(); }
      void typing() { if («?»ready(
    `,
      { damaged: ['a.cc'] },
    ));

  it('loses only what is damaged', () =>
    check(
      `
      //- a.c
      int «=f»f(void) { return 1; }
      int broken(void) { return @ 1; }
      int g(void) { return «f»f(); }
    `,
      { damaged: ['a.c'] },
    ));
});
