// A small Swift package for the incremental property test. The first content of each file is healthy.
const manifest = (targets) => `let package = Package(name: "Shop", targets: [${targets}])\n`;

export const project = {
  'swift/Package.swift': [
    manifest('.target(name: "Model"), .executableTarget(name: "App"), .testTarget(name: "ModelTests")'),
    manifest('.target(name: "Model", path: "Sources")'),
    manifest('.target(name: "Core", path: "Sources/Model")'),
  ],
  'swift/Sources/Model/Item.swift': [
    'public struct Item: Priced { public var tag: Tag; public var price = 0 }\npublic typealias Good = Item\n',
    'public class Item: Base { public init(tag: Tag?) {}; override func total() -> Int { 1 } }\n',
    'public typealias Item = Tag\npublic typealias Good = Good\n',
    'struct Item<Element>: Sequence { var tag: Element; func makeIterator() -> Item { self }\n',
  ],
  'swift/Sources/Model/Priced.swift': [
    'public protocol Priced { var price: Int { get }; func total() -> Int }\nextension Priced { public func total() -> Int { price } }\n',
    'public protocol Priced: Priced { associatedtype Unit: Priced; var price: Unit { get } }\nopen class Base { func total() -> Int { 0 } }\n',
  ],
  'swift/Sources/Model/Tag.swift': [
    'public enum Tag { case none, word(String) }\nextension Good { public static func free() -> Self { .init(tag: .none) } }\n',
    'public struct Tag { public static let none = Tag(); static func word(of: Int) -> Item { .free() } }\n',
    '@_exported import App\nextension Item.Tag: Priced {}\nextension Item { enum Tag { case none } }\n',
  ],
  'swift/Sources/App/main.swift': [
    `import Model
let items = [Item.free()]
let sum = items.map { $0.total() + $0.price }
if case .word(let text) = items.first?.tag { print(text.shout()) }
extension String { func shout() -> String { self } }
`,
    'import struct Model.Item\nextension Array where Element.Unit: Priced { var sum: Int { first?.total() ?? 0 } }\npublic let items = [Good]().sum\n',
  ],
  'swift/Tests/ModelTests/ItemTests.swift': [
    '@testable import Model\nclass ItemTests: XCTestCase { func testFree() { XCTAssertEqual(Item(tag: .none).tag, .word("")) } }\n',
    'import Model\n@Test func free() { #expect(Item.free().total() == items) }\n',
  ],
};
