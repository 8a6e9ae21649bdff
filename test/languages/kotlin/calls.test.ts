import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check } from '../../support/fixture.ts';

describe('extensions', () => {
  it('go by the type of the receiver, after its members, and are possible where that is unknown', () =>
    check(`
      //- A.kt
      open class Pet { fun «=own»feed() {} }
      class Dog : Pet()
      fun Pet.«=shadowed»feed() {}
      fun Pet.«=much»feed(grams: Int) {}
      fun Pet.«=pet»show() {}
      fun Dog.«=dog»show() {}
      fun List<Dog>.«=pack»show() {}
      val <T : Pet> List<T>.«=leader»leader get() = first()
      class Vet { fun Pet.«=treat»treat() {}; fun work(d: Dog) = d.«treat»treat() }
      fun use(p: Pet, d: Dog?, all: List<Dog>, x: org.lib.Thing) {
        p.«own»feed(); p.«much»feed(1); p.«pet»show(); d?.«dog»show(); all.«pack»show()
        all.«leader»leader.«dog»show()
        p.«?»treat()
        with(Vet()) { p.«treat»treat() }
        x.animal.«?»show()
      }`));
});

describe('lambdas', () => {
  it('take their receiver and parameters from the call', () =>
    check(`
      //- A.kt
      class Row { var «=row»width = 0; fun «=cell»cell(f: Cell.(Row) -> Unit) {} }
      class Cell { var «=wide»width = 0; val «=text»text = "" }
      fun «=table»table(title: String = "", f: Row.() -> Unit) = Row().apply(f)
      fun interface Listener { fun on(cell: Cell) }
      class Page(val draw: Cell.() -> Row) { fun show(c: Cell) = c.draw().«row»width }
      fun use(cells: Map<String, Cell>) {
        «table»table {
          «row»width = 1
          «cell»cell { «wide»width = it.«row»width + this@table.«row»width; «cell»cell {} }
        }
        cells.values.forEach { run { it.«wide»width } }
        cells.map { (_, c) -> c }.sortedWith(compareBy { it.«text»text }).first().«wide»width
        for ((_, c) in cells) c.«text»text
        Listener { it.«text»text }
        val late by lazy { if (cells.isEmpty()) return@lazy null; Row() }
        late?.«row»width
      }`));
});

describe('smart casts', () => {
  it('follow conditions, early exits, branches and casts', () =>
    check(`
      //- A.kt
      sealed class Answer<out T>
      class Ok<T>(val «=value»value: T) : Answer<T>()
      class Bad(val «=why»why: String) : Answer<Nothing>()
      class User(val «=name»name: String, val last: Answer<User>)
      fun a(r: Answer<User>) = when (r) { is Ok -> r.«value»value.«name»name; is Bad -> r.«why»why }
      fun b(u: User) = u.last is Bad && u.last.«why»why == "" || u.last.«?»why == ""
      fun c(r: Any): String { if (r !is Bad) return r.«?»why; return r.«why»why }
      fun d(r: Any, s: Any) { require(r is Bad); r.«why»why; s as? User ?: return; s.«name»name }
      fun f(r: Any) = (r as? Bad)?.«why»why != null && r.«why»why == ""
      fun Answer<User>.e() = if (this is Ok) «value»value.«name»name else «?»why`));
});

describe('overloads', () => {
  it('are chosen by types, keywords and defaults, and tie where an argument is unknown', async () => {
    const { graph, id } = await check(`
      //- A.kt
      interface Sink { fun «=base»put(text: String, times: Int = 1) }
      class Log : Sink {
        override fun «=text»put(text: String, times: Int) {}
        fun «=long»put(n: Long) {}
        fun «=many»put(vararg all: Sink) {}
        fun «=lazy»put(level: Int = 0, make: () -> String) {}
      }
      fun «=tag»tag(vararg names: String, loud: Boolean) {}
      fun «=bare»tag(vararg names: String) {}
      fun use(log: Log, x: org.lib.Thing) {
        log.«text»put("a"); log.«text»put(times = 2, text = ""); log.«long»put(1); log.«many»put(log, log); log.«lazy»put { "" }
        «tag»tag(names = arrayOf(), true)
        log.«text,long,many»put(x.value)
      }`);
    const flags = graph.incoming(id('text')).map((edge) => edge.flags);
    expect(flags).toEqual([0, 0, EdgeFlag.Ambiguous]);
    expect(graph.outgoing(id('text')).find(({ kind }) => kind === 'overrides').to).toBe(id('base'));
    expect(id('long')).toBe('A.kt::Log.put(Long)::method');
  });

  it('tell numbers apart', () =>
    check(`
      //- A.kt
      fun Int.«=int»px() {}
      fun Long.«=long»px() {}
      fun «=sure»near(a: Float) {}
      fun «=maybe»near(a: Float?) {}
      infix fun Int.«=mask»and(mask: Long) = 0L
      fun bits(n: Int) = (n and 7).«int»px().also { n «mask»and 7L }
      fun use() { 1.«int»px(); 1L.«long»px(); «sure»near(1f); «maybe»near(null) }`));

  it('are called by operators', async () => {
    const { graph, id } = await check(`
      //- A.kt
      class Money(val «=cents»cents: Int) {
        operator fun «=plus»plus(other: Money) = this
        operator fun «=get»get(at: Int) = this
        operator fun «=contains»contains(n: Int) = true
        operator fun «=getValue»getValue(owner: Any?, property: Any) = this
        infix fun «=per»per(n: Int) = this
      }
      fun use(a: Money) { val b by a; (b + a)[0].«cents»cents in a; (a «per»per 2).«cents»cents }`);
    for (const label of ['plus', 'get', 'contains', 'getValue'])
      expect(graph.incoming(id(label)).map(({ from }) => from)).toEqual(['A.kt::use::function']);
  });
});

describe('with Java', () => {
  it('Kotlin uses accessors as properties, static members and functional interfaces', () =>
    check(`
      //- p/Pet.java
      package p;
      public class Pet {
        public interface Visit { void on(Pet pet); }
        public static java.util.List<Pet> «=all»all() { return null; }
        public Owner «=get»getOwner() { return null; }
        public void «=set»setOwner(Owner owner) {}
        public boolean «=tame»isTame() { return true; }
        public void «=visit»visit(Visit v) {}
        public int «=age»age(int unit) { return 0; }
      }
      //- p/Owner.kt
      package p
      class Owner(val «=name»name: String)
      class Dog : Pet() { override fun «=dog»age(unit: Int) = super.«age»age(unit) }
      fun use(o: Owner) = Pet.«all»all().map { it.«set»owner = o; it.«visit»visit { p -> p.«tame»isTame }; it.«get»owner.«name»name }`));

  it("Java uses properties, files, objects and extensions by the compiler's names for them", async () => {
    const { graph, id } = await check(`
      //- p/Shop.kt
      package p
      interface Named { val «=title»title: String; fun «=size»size(unit: Int): Int }
      class Shop(var «=open»isOpen: Boolean) {
        val «=items»items = listOf(Item())
        companion object { @JvmStatic fun «=main»main() = Shop(true); fun «=other»other() {}; const val «=MAX»MAX = 1 }
      }
      class Item { fun «=sell»sell() {} }
      object Till { fun «=ring»ring() {} }
      fun Item.«=wrap»wrap(paper: String) = this
      //- p/util.kt
      @file:JvmName("Prices")
      package p
      val «=rate»rate = 1
      //- p/Use.java
      package p;
      import static p.ShopKt.«wrap»wrap;
      class Use implements Named {
        public String «=getTitle»getTitle() { return ""; }
        public int «=mine»size(int unit) { return Shop.«MAX»MAX + Prices.«rate»getRate(); }
        void run() {
          Shop shop = Shop.«main»main();
          shop.«open»setOpen(!shop.«open»isOpen());
          shop.«items»getItems().forEach(item -> «wrap»wrap(item, "").«sell»sell());
          Shop.Companion.«other»other(); Till.INSTANCE.«ring»ring();
        }
      }`);
    const overridden = (label) => graph.outgoing(id(label)).find(({ kind }) => kind === 'overrides')?.to;
    expect([overridden('getTitle'), overridden('mine')]).toEqual([id('title'), id('size')]);
  });
});

describe('Spring', () => {
  it('reads properties in the names of queries, and in the views of controllers', async () => {
    const { graph, id } = await check(`
      //- src/main/kotlin/Pets.kt
      import org.springframework.data.repository.CrudRepository
      import org.springframework.web.bind.annotation.*
      class Pet(val «=nick»nick: String, val «=age»age: Int)
      interface Pets : CrudRepository<Pet, Long> { fun findByNick(nick: String): Pet }
      @Controller class Pages(val pets: Pets) {
        val page = "pet"
        @GetMapping("/pet") fun show(model: Model): String {
          model["rex"] = pets.findByNick("")
          return if (true) page else "redirect:/"
        }
      }
      //- src/main/resources/templates/pet.html
      <b th:text="\${rex.age}"></b>`);
    const users = (label) =>
      graph.incoming(id(label)).map(({ file, name }) => `${file.path.split('/').at(-1)} ${name}`);
    expect([users('nick'), users('age')]).toEqual([['Pets.kt Nick'], ['pet.html age']]);
  });
});
