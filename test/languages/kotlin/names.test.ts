import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

describe('names', () => {
  it('come from imports, renamed ones too, the package or a qualified name, and never from a namesake', () =>
    check(`
      //- lib/Text.kt
      package app.text
      class «=Note»Note
      fun «=trim»trim(s: String) = s
      const val «=MAX»MAX = 1
      private fun «=hidden»hidden() = «MAX»MAX
      fun shown() = «hidden»hidden()
      //- other/Text.kt
      package app.other
      class «=Other»Note
      fun «=other»trim(s: String) = s
      //- A.kt
      package app
      import app.text.«Note»Note as «Note»Memo
      import app.text.«trim»trim as «trim»cut
      import app.other.*
      fun a(m: «Note»Memo, n: «Other»Note) = «trim»cut("") + «other»trim("") + "$«?»MAX \${app.text.«MAX»MAX}"
      //- B.kt
      package app.text
      fun b() = «Note»Note().also { «?»hidden(); «trim»trim("$«MAX»MAX") }`));

  it('reach objects, companions, entries and nested classes', async () => {
    const { id } = await check(`
      //- A.kt
      open class «=Base»Base { companion object { fun «=make»make() = «Base»Base(); operator fun invoke(n: Int) = «Log»Log } }
      object «=Log»Log { fun «=say»say() {} }
      enum class Size(val «=cm»cm: Int) { «=S»S(1), L(2) { override fun «=inner»f() = «cm»cm }; open fun «=f»f() = 0 }
      class Sub : «Base»Base() { class Nested { fun g() = «make»make() } }
      typealias «=Root»Root = «Base»Base
      fun use() {
        «Base»Base.«make»make(); «Root»Root.«make»make(); «Root»Root(); «Base»Base(1).«say»say()
        val log = «Log»Log
        log.«say»say()
        Size.«S»S.«cm»cm + Size.entries[0].«f»f() + Size.valueOf("").«cm»cm
      }`);
    expect(id('make')).toBe('A.kt::Base.make::method');
  });

  it('take a property for its constructor parameter, its keyword and its position', async () => {
    const { graph, id } = await check(`
      //- A.kt
      data class Item(val «=name»name: String, var «=price»price: Int = «name»name.length) { val twice = «price»price * 2 }
      fun pay(price: Int) = price
      fun use(item: Item) {
        Item(«name»name = "a").copy(«price»price = 1).«price»price++
        pay(price = 1)
        val (title, _) = item
        listOf(item).map(Item::«name»name)
        item.copy(«?»cost = 1)
      }`);
    expect(graph.incoming(id('name')).filter(({ name }) => name === 'component1')).toHaveLength(1);
  });

  it('make one symbol of an expected declaration and its actual ones', () =>
    check(`
      //- src/commonMain/kotlin/A.kt
      expect class «=Clock»Clock() { fun «=now»now(): Long }
      expect fun «=host»host(short: Boolean = true): String
      fun use() = «Clock»Clock().«now»now().toString() + «host»host()
      //- src/jvmMain/kotlin/A.kt
      actual class «=Clock»Clock actual constructor() { actual fun «=now»now() = 1L; fun «=tick»tick() {} }
      actual fun «=host»host(short: Boolean) = ""
      //- src/jvmTest/kotlin/T.kt
      fun t() = «Clock»Clock().«tick»tick().also { «host»host() }`));
});

describe('syntax', () => {
  it('is read as the compiler does where the grammar would guess', () =>
    check(`
      //- A.kt
      @Retention(AnnotationRetention.SOURCE)
      annotation class «=Tag»Tag(val «=all»all: Array<String> = [])
      interface Shape { fun «=ok»ok(): Boolean }
      @«Tag»Tag(«all»all = ["a"]) @Suppress("x")
      class «=Box»Box(val open: Shape) : Shape by open { fun «=where»where(f: () -> Unit) {} }
      class Html { operator fun String.unaryPlus() = «Box»Box::class; fun «=get»get(path: String, f: () -> Unit) {} }
      fun <T> «=make»make(f: () -> T) = f()
      fun Html.use(box: «Box»Box, inside: Shape, any: Any) {
        val data = box.open
        «get»get("/") { !data.«ok»ok() }
        +"text"
        1 > 0 && «make»make<Shape> { data }.«ok»ok()
        with(box) {
          «where»where {}
        }
        when { !inside.«ok»ok() -> return }
        when (any) {
          is Shape if any.«ok»ok() -> $$"$any $\${any.«ok»ok()}"
          else -> {}
        }
        @Suppress("x")
        object : Runnable { override fun run() {} }.toString()
        try { } catch (e: Error) { }
        catch (e: Exception) { data.«ok»ok() }
      }
      var flag: Boolean
        get() = false
        @Suppress("x") set(value) { «Box»Box::class }
      context(shape: Shape)
      fun \`in context\`() = shape.«ok»ok()`));

  it('ends on a file that stops in an annotation', () =>
    check('//- A.kt\nclass «=A»A\nval a = «A»A()\nclass B\n@«A»A', { damaged: ['A.kt'] }));
});
