import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/scheduler/task.ts';
import { usages } from '../../../server/queries/impact.ts';
import { check } from '../../support/fixture.ts';
import { edges, linesWith, unbound } from './helpers.ts';

describe('C', () => {
  it('binds designators, and calls through tables of function pointers', () =>
    check(`
      //- ops.c
      struct file { int «=fd»fd; union { int «=mode»mode; }; };
      struct ops { struct file *(*«=open»open)(const char *); struct file «=std»std[2]; };
      static struct file *«=disk»disk_open(const char *path) { return &(struct file){ .«fd»fd = 3 }; }
      static const struct ops table[] = {
        [0] = { .«open»open = «disk»disk_open, .«std»std[1].«mode»mode = 1 },
        { «disk»disk_open, { { .«fd»fd = 0 } } },
      };
      int run(int i) { return table[i].«open»open("a")->«fd»fd + (*table->«open»open)("b")->«mode»mode; }
    `));

  it('tells reads from writes, and locals from globals', async () => {
    const { graph } = await check(`
      //- a.c
      enum color { «=red»RED };
      struct s { int «=n»n; } «=g»g;
      void f(struct s *p) {
        p->«n»n = «red»RED;
        { struct s g; int RED = g.«n»n; }
        «g»g.«n»n++;
      }
    `);
    expect([linesWith(graph, 'Write'), linesWith(graph, 'Read')]).toEqual([
      [4, 6],
      [4, 5, 6],
    ]);
  });
});

describe('renamed consumers', () => {
  const consumers = ({ graph, id }, label) =>
    finish(usages(graph, graph.symbol(id(label)), {})).consumers.flatMap(({ file, line, name, renamed, kind }) =>
      file === 'main.cc' && kind !== 'imports' ? `${line} ${name}${renamed ? ' renamed' : ''}` : [],
    );

  it('follows typedef and using, and flags neither a qualified name nor a namespace alias', async () => {
    const loaded = await check(`
      //- user.h
      namespace models { struct «=User»User {}; }
      typedef models::«User»User «=Account»Account;
      using Member = «Account»Account;
      //- main.cc
      #include "user.h"
      namespace m = models;
      void a(«Account»Account* x);
      void b(Member* x);
      void c(models::«User»User* x);
      void d(m::«User»User* x);
    `);
    expect(consumers(loaded, 'User').toSorted()).toEqual(['3 Account renamed', '4 Member renamed', '5 User', '6 User']);
  });

  it('follows a typedef that defines its struct, and a macro that is a second name', async () => {
    const loaded = await check(`
      //- loop.h
      typedef struct «=loop»loop_s { int n; } loop_t;
      int «=run»run(void);
      #define start «run»run
      //- main.cc
      #include "loop.h"
      int f(loop_t* x) { return start(); }
    `);
    expect([consumers(loaded, 'loop'), consumers(loaded, 'run')]).toEqual([['2 loop_t renamed'], ['2 start renamed']]);
  });
});

describe('C++', () => {
  it('looks names up through namespaces, using and the arguments of a call', () =>
    check(`
      //- lib.h
      namespace a::b { struct Key {}; int «=hash»hash(Key); int «=inner»size(); }
      namespace a { int «=outer»size(); inline namespace v1 { int «=version»version(); } }
      namespace c { int «=other»size(); }
      //- main.cc
      #include "lib.h"
      namespace a::b { int f() { return «inner»size() + a::«outer»size() + «version»version(); } }
      int g(a::b::Key key) { using namespace c; return «other»size() + «hash»hash(key); }
      int h() { using a::«outer»size; return «outer»size() + a::v1::«version»version(); }
      int i() { return «?»size(); }
    `));

  it('finds inherited members through implicit this, and relates overrides by signature', async () => {
    const { graph } = await check(`
      //- shapes.cc
      struct Shape { virtual int «=area»area(int scale) const = 0; int «=id»id; void plain(); };
      struct Box : Shape { int area(int) const { return «id»id; } int area(char*) const; void plain(); };
      struct Cube : Box { int «=cube»area(int scale) const override { return this->«id»id; } };
      int f(Shape& s, Cube* c, int id) { return s.«area»area(id) + c->«cube»area(1); }
    `);
    expect(edges(graph, 'overrides').map((edge) => edge.replace(/shapes.cc::|::method/g, ''))).toEqual([
      'Box.area(int)const -> Shape.area',
      'Cube.area -> Box.area(int)const',
    ]);
  });

  it('chooses overloads by arity and type, and marks the set when it cannot', async () => {
    const { graph } = await check(`
      //- log.cc
      struct Base {}; struct Derived : Base {}; struct Slice { Slice(const char*); };
      void «=int»log(int); void «=double»log(double); void «=base»log(Base*); void «=slice»log(Slice); void «=two»log(int, int, int = 0);
      void f(Derived* d, char c) {
        «int»log(1); «int»log(c); «double»log(1.5f); «base»log(d); «slice»log("a"); «two»log(1, 2);
        «int,double,base,slice»log(«?»mystery());
      }
    `);
    expect(linesWith(graph, 'Ambiguous')).toEqual([5]);
  });

  it('substitutes template arguments, and picks a specialization', () =>
    check(`
      //- box.cc
      struct User { int «=age»age; }; struct Admin { int «=rank»age; };
      template <class T> struct Box { typedef T Item; T& «=get»get(); struct Node; Node* head; };
      template <class T> struct Box<T>::Node { T «=value»value; };
      template <class T> T& Box<T>::«=get»get() { return head->«value»value; }
      template <> struct Box<int> { Admin «=special»get(); };
      template <class C> typename C::«?»Item first(C& c);
      template <class T> int open(T t) { return t.«?»age; }
      int f(Box<User> users, Box<int> ints) {
        auto& user = users.«get»get();
        return user.«age»age + users.head->«value»value.«age»age + first(users).«age»age + ints.«special»get().«rank»age;
      }
    `));

  it('follows standard containers, smart pointers and lambdas', async () => {
    const { graph } = await check(`
      //- main.cc
      #include <map>
      struct User { int «=size»size(); User* «=get»get(); };
      int f(std::vector<std::unique_ptr<User>>& all, std::map<std::string, User> named, std::optional<User> maybe) {
        for (const auto& user : all) user->«size»size();
        for (auto& [name, user] : named) user.«size»size() + name.size();
        auto pick = [&](int i) { return all[i].get(); };
        std::function<User*(int)> any = pick;
        auto shared = std::make_shared<User>();
        named.find("a")->second.«get»get();
        return all.size() + pick(0)->«size»size() + any(1)->«size»size() + (*shared).«size»size() + maybe->«size»size();
      }
    `);
    expect(unbound(graph)).toEqual([]);
  });

  it('reaches constructors and operators that no identifier spells', async () => {
    const { graph } = await check(`
      //- a.cc
      struct «=Lock»Lock { Lock(int n) : «n»n(n) {} Lock(); int «=n»n; bool operator==(const «Lock»Lock&) const; };
      void stack() { «Lock»Lock lock(1); }
      void heap() { new «Lock»Lock; }
      void smart() { std::make_unique<«Lock»Lock>(2); }
      bool same(«Lock»Lock& a, «Lock»Lock* b) { return a == *b && b == nullptr; }
    `);
    expect(edges(graph, 'calls').map((edge) => edge.replace(/a.cc::|::\w+/g, ''))).toEqual([
      'heap -> Lock.Lock()',
      'same -> Lock.operator==',
      'smart -> Lock.Lock(int)',
      'stack -> Lock.Lock(int)',
    ]);
    expect(edges(graph, 'instantiates')).toHaveLength(3);
  });
});

describe('tests', () => {
  it('names GoogleTest and Catch2 cases, counts their assertions, and lets them see their fixture', async () => {
    const { graph, id } = await check(`
      //- db_test.cc
      #include "gtest/gtest.h"
      class «=Fixture»DbTest : public testing::Test { protected: int «=open»Open(); };
      TEST_F(«Fixture»DbTest, «=opens»Opens) { ASSERT_EQ(1, «open»Open()) << "no"; EXPECT_THROW(Reader r(1), «?»Error); }
      TEST(Plain, «=plain»Works) { «?»Open(); }
      //- tests/math.cpp
      #include <catch2/catch.hpp>
      static int «=sum»sum(int, int);
      TEST_CASE("«=adds»adds numbers", "[math]") { SECTION("small") { REQUIRE(«sum»sum(1, 2) == 3); } }
    `);
    expect(['opens', 'plain', 'adds'].map(id)).toEqual([
      'db_test.cc::DbTest.Opens::test',
      'db_test.cc::Plain.Works::test',
      'tests/math.cpp::adds numbers::test',
    ]);
    const tests = graph
      .files()
      .flatMap((file) => (file.isTest ? file.decls.filter(({ kind }) => kind === 'test') : []));
    expect(tests.map(({ assertions }) => assertions)).toEqual([2, 0, 1]);
  });
});
