// A small project in Kotlin and Java for the incremental property test. The first content of each file is healthy.
const model = (body) => `package shop.model\n${body}\n`;
const app = (body) => `package shop\nimport shop.model.*\n${body}\n`;

export const project = {
  'kotlin/src/shop/model/Item.kt': [
    model(
      'data class Item(val name: String, var price: Int = 0) : Priced() { companion object { fun free() = Item("") } }',
    ),
    model('class Item(val name: Tag) { val price get() = name.size; fun total() = 1 }'),
    model('typealias Item = Tag'),
    'package shop.moved\nobject Item { val name = "" }\n',
  ],
  'kotlin/src/shop/model/Priced.java': [
    'package shop.model;\npublic class Priced { public int total() { return 0; } public Tag getTag() { return null; } }\n',
    'package shop.model;\npublic class Priced { public Item tag; long total(int n) { return TextKt.label(tag).length(); } }\n',
  ],
  'kotlin/src/shop/model/Tag.kt': [
    model('sealed class Tag { val size = 1; object None : Tag(); class Word(val text: String) : Tag() }'),
    model('enum class Tag { None, Word; val text get() = Item.free().name }'),
    model('class Tag : Tag() { fun label() = 1'),
  ],
  'kotlin/src/shop/model/Text.kt': [
    model('fun Item.label() = name\nfun cart(fill: MutableList<Item>.() -> Unit) = mutableListOf<Item>().apply(fill)'),
    model('fun Tag.label() = size\nfun cart(fill: (Item) -> Unit) = listOf(Tag.None)'),
    `@file:JvmName("Texts")\n${model('private fun Item.label() = name\nval cart = { cart }')}`,
  ],
  'kotlin/src/shop/Main.kt': [
    app(`import shop.model.label as title
fun main() {
  val items = cart { add(Item.free().copy(price = 2)) }
  items.map { it.title() + it.total() }
  when (val tag = items[0].tag) { is Tag.Word -> tag.text; Tag.None -> tag.size }
}`),
    app('fun Item.label() = 0\nfun main() = Item.free().run { label() }'),
  ],
  'kotlin/src/shop/Report.java': [
    'package shop;\nimport shop.model.*;\nclass Report { Object run() { return TextKt.label(Item.Companion.free()).length() + new Item("", 1).getPrice(); } }\n',
    'package shop;\nclass Report { Object run() { return shop.model.Texts.getCart(); } }\n',
  ],
};
