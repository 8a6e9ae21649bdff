import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { libraryOf } from '../../../server/languages/library.ts';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';

describe('Java overloads', () => {
  it('are chosen by widening, then boxing, then variable arity', async () => {
    const { id } = await check(`
      //- A.java
      class A {
        void «=long»f(long n) {} void «=box»f(Integer n) {} void «=object»f(Object o) {} void «=text»f(CharSequence s) {}
        void «=many»f(String s, Object... rest) {} void «=array»f(int[] a) {}
        void «=int»g(int n) {} void «=char»g(char c) {} void «=double»g(double d) {}
        void use(Integer boxed, byte small, String[] words) {
          «long»f(1); «box»f(boxed); «object»f(1.5); «text»f("a" + 1); «many»f("a", 1, 2); «many»f("a", words); «array»f(new int[1]); «object»f(words);
          «int»g(small); «int»g('a' + 1); «char»g(words[0].charAt(0)); «double»g(1 + 2f); «int»g(boxed); «int»g(Math.max(1, words.length));
        }
      }
    `);
    expect(id('many')).toBe('A.java::A.f(String,Object...)::method');
  });

  it('are chosen by the most specific class, among inherited ones too', () =>
    check(`
      //- A.java
      class Node {} class Element extends Node {} class Form extends Element {} class Text extends Node {}
      class Base { void «=node»add(Node n) {} void «=hidden»add(Text t) {} }
      class A extends Base {
        void «=element»add(Element e) {} void «=text»add(Text t) {}
        <T extends Element> void use(Form form, T any, boolean flag) {
          «element»add(form); «element»add(any); «text»add(new Text()); «node»add(flag ? form : new Text()); super.«hidden»add(new Text());
        }
      }
    `));

  it('are chosen by the shape of a lambda', () =>
    check(`
      //- A.java
      import java.util.function.*;
      class A {
        void «=run»go(Runnable r) {} void «=supply»go(Supplier<A> s) {} void «=consume»go(Consumer<A> c) {}
        void «=stop»stop() {}
        void use() { «run»go(() -> «stop»stop()); «supply»go(() -> new A()); «consume»go(a -> a.«stop»stop()); «run»go(() -> {}); «run»go(this::«stop»stop); }
      }
    `));

  it('tie when the argument is unknown, and yield to a library base that may have a better one', async () => {
    const { graph, id } = await check(`
      //- A.java
      import org.lib.*;
      class A extends Widget {
        void «=text»show(String s) {} void «=number»show(int n) {}
        void use(Thing thing) { «text,number»show(thing.value()); show(1, 2); show(thing); }
      }
    `);
    expect(graph.incoming(id('text'))[0].flags & EdgeFlag.Ambiguous).toBeTruthy();
  });

  it('include constructors, called by new, this, super and enum constants', async () => {
    const { graph, id } = await check(`
      //- A.java
      class Base { «=none»Base() { this(1); } «=int»Base(int n) {} «=text»Base(String s) {} }
      class A extends Base { A() {} A(String s) { super(s); } Object make() { return new Base(2); } }
      enum E { ONE(1); «=enum»E(int n) {} }
    `);
    const callers = (label) => graph.incoming(id(label)).map(({ from }) => from.split('::')[1]);
    expect(['none', 'int', 'text', 'enum'].map(callers)).toEqual([
      ['A.A()'],
      ['Base.Base()', 'A.make'],
      ['A.A(String)'],
      ['E.ONE'],
    ]);
  });
});

describe('Java overrides', () => {
  it('go by signature, with type arguments put in', async () => {
    const { graph, id } = await check(`
      //- A.java
      interface Store<T> { void «=save»save(T item); String «=name»name(); }
      class Named { public String «=inherited»name() { return ""; } }
      class Texts extends Named implements Store<String> { public void «=text»save(String item) {} void «=number»save(int item) {} }
      record Fixed(String «=component»name) implements Store<Long> { public void «=long»save(Long item) {} }
    `);
    const overriders = (label) => new Set(graph.incoming(id(label)).map(({ from }) => from));
    expect(overriders('save')).toEqual(new Set([id('text'), id('long')]));
    expect(overriders('name')).toEqual(new Set([id('inherited'), id('component')]));
  });
});

describe('Java types of values', () => {
  const USER = `
      //- User.java
      class User { String «=name»name() { return ""; } Team «=team»team() { return null; } java.util.List<Team> teams; }
      class Team { String «=title»name() { return ""; } }`;

  it('pass through collections, Optional and generics', () =>
    check(`${USER}
      //- A.java
      import java.util.*;
      class Box<T extends User> { T item; <R> R map(java.util.function.Function<? super T, ? extends R> f) { item.«name»name(); return null; } }
      class A {
        void use(Map<String, List<? extends User>> index, Box<?> box, User[] array) {
          for (var entry : index.entrySet()) entry.getValue().get(0).«name»name();
          var copy = new ArrayList<>(Arrays.asList(array));
          copy.iterator().next().«name»name();
          Optional.of(array[0]).map(u -> u.«team»team()).orElseThrow().«title»name();
          List.of(new User() { String name() { return null; } }, array[0]).get(1).«name»name();
          box.map(User::«team»team).«title»name();
          index.forEach((key, users) -> users.forEach(u -> u.«name»name()));
        }
      }
    `));

  it('pass through streams, collectors, comparators and futures', () =>
    check(`${USER}
      //- A.java
      import java.util.*;
      import java.util.concurrent.*;
      import static java.util.stream.Collectors.*;
      class A {
        void use(List<User> users, Map<String, Team> teams) {
          users.stream().flatMap(u -> u.teams.stream()).collect(toList()).get(0).«title»name();
          users.stream().collect(groupingBy(u -> u.«team»team())).forEach((t, us) -> us.get(0).«name»name().concat(t.«title»name()));
          users.stream().collect(groupingBy(User::«name»name, mapping(u -> u.«team»team(), toList()))).get("").get(0).«title»name();
          users.sort(Comparator.comparing(User::«name»name).thenComparing(u -> u.«team»team().«title»name()));
          users.stream().sorted(Comparator.comparing(u -> u.«name»name())).map(u -> u.teams).flatMap(List::stream).forEach(t -> t.«title»name());
          teams.entrySet().stream().map(Map.Entry::getValue).findFirst().get().«title»name();
          CompletableFuture.supplyAsync(User::new).thenApply(u -> { return u.«team»team(); }).join().«title»name();
        }
      }
    `));

  it('pass through common libraries, and are unknown behind others', () =>
    check(`${USER}
      //- A.java
      import org.springframework.data.jpa.repository.JpaRepository;
      import static org.mockito.Mockito.*;
      interface Users extends JpaRepository<User, Long> {}
      class A {
        void use(Users users, org.lib.Cache<User> cache) {
          users.findById(1L).orElseThrow().«name»name();
          verify(mock(Team.class)).«title»name();
          org.assertj.core.api.Assertions.assertThat(users.findAll()).hasSize(1).allMatch(u -> u.«name»name() != null);
          reactor.core.publisher.Mono.just(new Team()).map(t -> t.«title»name());
          new com.google.gson.Gson().fromJson("", Team.class).«title»name();
          cache.get().«?»name();
        }
      }
    `));

  it('credit what Lombok generates to the field', () =>
    check(`
      //- User.java
      import lombok.*;
      @Data @Builder class User { private String «=email»email; private boolean «=active»active; private User «=boss»boss; }
      @RequiredArgsConstructor class Job { final int tries = 1; final java.util.function.Consumer<User> action; }
      //- A.java
      class A {
        void use(User user) {
          new Job(each -> each.«email»getEmail());
          user.«email»setEmail(user.«boss»getBoss().«email»getEmail());
          User.builder().«email»email("").build().«active»isActive();
          user.«?»getPhone();
        }
      }
    `));

  it('follow the options of Lombok', () =>
    check(`
      //- User.java
      import lombok.*;
      @Data(staticConstructor = "of") @Accessors(fluent = true) @FieldDefaults(makeFinal = true)
      class User { String «=email»email; }
      @Data @Accessors(chain = true) class Job { int «=tries»tries; }
      //- A.java
      class A {
        void use(Job job) {
          User.of("").«email»email();
          job.«tries»setTries(1).«tries»getTries();
        }
      }
    `));

  it('rest on a prelude that parses', async () => {
    const graph = await graphOf({ 'A.java': 'class A {}' });
    expect(
      libraryOf('java')
        .filter(({ path }) => graph.entries.get(path).source.facts.damage.length > 0)
        .map(({ path }) => path),
    ).toEqual([]);
  });
});
