import { describe, expect, it } from 'vitest';
import { targetsIn } from '../../../server/languages/swift/manifest.ts';
import { check } from '../../support/fixture.ts';

describe('modules', () => {
  it('are the targets of a manifest, and show what is public or testable', () =>
    check(`
      //- Package.swift
      let package = Package(name: "Shop", targets: [
        .target(name: "shop-core", path: "Lib"), .target(name: "Other"), .target(name: "All"),
        .executableTarget(name: "App", dependencies: [.target(name: "shop-core")]), .testTarget(name: "CoreTests"),
      ])
      //- Lib/Deep/Cart.swift
      public struct «=Cart»Cart {}
      func «=inner»inner() {}
      private func «=own»own() { «own»own() }
      //- Lib/Use.swift
      func a() { «inner»inner(); «?»own() }
      //- Sources/Other/Cart.swift
      public struct «=Other»Cart {}
      //- Sources/All/All.swift
      @_exported import shop_core
      //- Sources/App/main.swift
      import All
      let cart = «Cart»Cart()
      «?»inner()
      //- Sources/App/Both.swift
      import struct Other.«Other»Cart
      import shop_core
      func b(one: Other.«Other»Cart, two: shop_core.«Cart»Cart) {}
      //- Tests/CoreTests/CartTests.swift
      @testable import shop_core
      func c() { «inner»inner() }
    `));

  it('need no manifest, and the nearer of two apps counts', () =>
    check(`
      //- Phone/Models/User.swift
      struct «=phone»User {}
      //- Watch/User.swift
      struct «=watch»User {}
      //- Shared/Log.swift
      func «=log»log() {}
      //- Phone/Views/Home.swift
      func home(user: «phone»User) { «log»log() }
      //- Watch/Face.swift
      func face(user: «watch»User) { «log»log() }
    `));

  it('are read from the text of a manifest', () => {
    const text = `// .target(name: "Old")
      .target(name: "A", dependencies: [.product(name: "B", package: "b"), .target(name: "C")], path: "./x/"),
      .target(name: computed)`;
    expect(targetsIn(text)).toEqual([{ name: 'A', dirs: ['x'] }]);
  });
});

describe('names', () => {
  it('are found through aliases, which are consumers under another name', async () => {
    const { graph, id } = await check(`
      //- A.swift
      struct «=Order»Order { struct «=Line»Line { var «=size»size = 0 } }
      typealias «=Purchase»Purchase = «Order»Order
      typealias Pair<T> = (first: T, second: T)
      extension «Purchase»Purchase { func «=pay»pay() -> «Line»Line { «Line»Line() } }
      //- B.swift
      func a(order: «Order»Order, both: Pair<«Purchase»Purchase>) { order.«pay»pay(); both.second.«pay»pay().«size»size }
    `);
    expect(graph.container(id('pay'))).toBe(id('Order'));
  });

  it('go from locals to members to the module', () =>
    check(`
      //- A.swift
      let «=global»name = ""
      class Base { var «=member»name: String?; static var «=shared»name = 1 }
      class Kid: Base {
        func a(name: Int) { print(name, self.«member»name) }
        func b() { if let «member»name { print(«member»name) }; guard let name = «member»name else { print(«member»name); return } }
        static func c() { print(«shared»name, Self.«shared»name) }
        func d() { later(); func later() { _ = { [«member»name] in «member»name } } }
      }
      func later() { print(«global»name) }
    `));

  it('reach the extensions of library types, and leave open what may inherit them', () =>
    check(`
      //- A.swift
      import UIKit
      extension UIView { func «=pin»pin() {} }
      extension Notification.Name { static let «=paid»paid = Self("paid") }
      extension Optional { var «=isNil»isNil: Bool { self == nil } }
      class Card: UIView { func a() { «pin»pin(); layoutIfNeeded() } }
      func b(view: UIView, label: UILabel, n: Int?) {
        view.«pin»pin(); label.«?»pin(); n.«isNil»isNil
        NotificationCenter.default.post(name: .«paid»paid, object: nil)
      }
    `));

  it('are read in every branch of a directive', () =>
    check(`
      //- A.swift
      struct Disk {
        #if os(Linux)
        func «=open»open() { «posix»posix() }
        #else
        func «=open»open() { «win»win() }
        #endif
      }
      func «=posix»posix() {}
      func «=win»win() { Disk().«open»open() }
    `));

  it('include the wrappers of properties, and the members that a key path forwards', () =>
    check(`
      //- A.swift
      @propertyWrapper struct «=Clamped»Clamped { var wrappedValue: Int; init(wrappedValue: Int, max: Limit) {} }
      enum Limit { case «=low»low }
      struct Dial { @«Clamped»Clamped(max: .«low»low) var «=level»level = 1; func a() { print($«level»level) } }
      @dynamicMemberLookup struct Box<T> { subscript<V>(dynamicMember path: KeyPath<T, V>) -> V { fatalError() } }
      func b(box: Box<Dial>) { box.«level»level }
    `));
});
