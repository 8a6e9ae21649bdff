import { describe, expect, it } from 'vitest';
import { EdgeFlag } from '../../../server/model/kinds.ts';
import { check } from '../../support/fixture.ts';

describe('Java names', () => {
  it('come from single, wildcard and static imports, the package, or a qualified name', async () => {
    const { graph } = await check(`
      //- src/app/model/User.java
      package app.model;
      public class «=User»User {
        public static final int «=MAX»MAX = 1;
        public static «User»User «=load»load() { return null; }
        public enum «=Role»Role { «=ADMIN»ADMIN }
      }
      //- src/app/other/User.java
      package app.other;
      public class «=Other»User { public static int «=otherLoad»load() { return 0; } }
      //- src/app/other/Near.java
      package app.other;
      import app.model.*;
      class Near { «Other»User user; app.model.«User»User.«Role»Role role = app.model.«User»User.«Role»Role.«ADMIN»ADMIN; }
      //- src/app/Single.java
      package app;
      import app.other.*;
      import app.model.«User»User;
      import static app.model.«User»User.«load»load;
      class Single { «User»User user = «load»load(); }
      //- src/app/Wild.java
      package app;
      import java.util.*;
      import app.model.*;
      import static app.model.«User»User.*;
      class Wild { List<«User»User> all = List.of(«load»load()); int max = «MAX»MAX; «Role»Role role; «?»Gone gone; }
    `);
    const imported = graph.edgesIn('src/app/Wild.java').filter(({ flags }) => flags & EdgeFlag.Implicit);
    expect(new Set(imported.map(({ to }) => to.split('::')[0]))).toEqual(new Set(['src/app/model/User.java']));
  });

  it('come from a package whose first name has a capital', async () => {
    await check(`
      //- src/Shop/model/User.java
      package Shop.model;
      public class «=User»User { public enum «=Role»Role { ADMIN } }
      //- src/Shop/Main.java
      package Shop;
      import Shop.model.«User»User;
      import Shop.model.«User»User.«Role»Role;
      class Main { «User»User user; «Role»Role role; }
    `);
  });

  it('prefer the nearest source root, and do not choose between equally near ones', async () => {
    const { graph, id } = await check(`
      //- a/src/main/java/x/Config.java
      package x;
      public class «=A»Config { public int «=portA»port; }
      //- b/src/main/java/x/Config.java
      package x;
      public class «=B»Config { public int «=portB»port; }
      //- a/src/test/java/x/ConfigTest.java
      package x;
      class ConfigTest { int port = new «A»Config().«portA»port; }
      //- b/src/main/java/y/Main.java
      package y;
      class Main { int port = new x.«B»Config().«portB»port; }
      //- c/src/main/java/x/Far.java
      package x;
      class Far { int of(«A,B»Config config) { return config.«?»port; } }
    `);
    expect(
      graph.incoming(id('A')).find(({ file }) => file.path.startsWith('c/')).flags & EdgeFlag.Ambiguous,
    ).toBeTruthy();
  });

  it('keep fields, methods, types and locals of one name apart', () =>
    check(`
      //- A.java
      class A {
        int «=field»size;
        int «=method»size() { return «field»size; }
        void set(int size) { this.«field»size = size + «method»size(); }
        void loop(Object o) {
          for (int size = 0; size < 1; size++) {}
          if (o instanceof Integer size) size.intValue();
          «field»size++;
          if (!(o instanceof String size)) return;
          size.length();
        }
      }
    `));

  it('reach nested, inner, local and anonymous classes, and inherited member types', () =>
    check(`
      //- Base.java
      class Base { static class «=Part»Part { int «=weight»weight; } int «=count»count; private int secret; void «=run»run() {} }
      //- Outer.java
      class Outer extends Base {
        int «=secret»secret;
        class «=Inner»Inner extends Base { int get() { return «secret»secret + Outer.this.«count»count; } }
        void work(Outer other, int count, «Part»Part part) {
          other.new «Inner»Inner().«run»run();
          class «=Local»Local { int «=twice»twice() { return count * part.«weight»weight; } }
          new «Local»Local().«twice»twice();
          var made = new Base() { int «=extra»extra() { super.«run»run(); return «count»count; } };
          made.«extra»extra();
        }
      }
    `));

  it('cover enums, records and patterns', () =>
    check(`
      //- Shapes.java
      enum Color { «=RED»RED { int «=redCode»code() { return 1; } }, GREEN; int «=code»code() { return 0; } }
      enum Light { «=lightRed»RED }
      sealed interface Shape permits «Circle»Circle, Group {}
      record Point(int «=x»x, Color color) { Point { if (x < 0) throw new Error(); } int twice() { return «x»x * 2; } }
      record «=Circle»Circle(Point «=center»center) implements Shape {}
      record Group<T>(T first) implements Shape {}
      class Use {
        static final int «=ONE»ONE = 1;
        static final Use «=OTHER»OTHER = null;
        int of(Shape shape, Group<Point> group, int n) {
          for (var each : Color.values()) switch (each) { case «RED»RED: each.«code»code(); default: }
          switch (n) { case «ONE»ONE -> {} default -> {} }
          switch (org.lib.Lib.kind()) { case «?»OTHER -> {} }
          if (group instanceof Group(var first)) first.«x»x();
          var point = switch (shape) {
            case «Circle»Circle(Point(var x, var color)) when color.«code»code() > 0 -> null;
            case «Circle»Circle circle -> circle.«center»center();
            default -> { yield new Point(1, Color.«RED»RED); }
          };
          return point.«x»x();
        }
      }
    `));

  it('cover annotations and module descriptors', () =>
    check(`
      //- app/Route.java
      package app;
      public @interface «=Route»Route { String «=path»path() default ""; String «=ROOT»ROOT = "/"; }
      //- app/Page.java
      package app;
      @«Route»Route(«path»path = «Route»Route.«ROOT»ROOT) public class «=Page»Page { String of(@«Route»Route «Route»Route route) { return route.«path»path(); } }
      //- module-info.java
      module app { provides app.«Route»Route with app.«Page»Page; }
    `));

  it('survive a syntax error elsewhere in the file', () =>
    check(
      `
      //- A.java
      class A { void «=f»f() {} void broken() { int = ; } void g() { «f»f(); } }
    `,
      { damaged: ['A.java'] },
    ));
});
