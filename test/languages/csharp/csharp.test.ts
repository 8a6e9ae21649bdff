import { describe, expect, it } from 'vitest';
import { libraryFile } from '../../../server/languages/library.ts';
import { at, diffOf } from '../../gates/support.ts';
import { project } from '../../queries/support.ts';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';

describe('names', () => {
  it('go through namespaces, aliases, static and global usings, and never to a namesake', async () => {
    await check(`
      //- App/App.csproj
      <Project />
      //- App/Usings.cs
      global using Shop.Model;
      //- App/Model/User.cs
      namespace Shop.Model;
      public class «=User»User { public class «=Inner»Inner {} }
      public class «=Generic»User<T> {}
      public static class «=Rules»Rules { public const int «=Max»Max = 3; }
      public class «=Audit»AuditAttribute : System.Attribute { public int «=Level»Level { get; set; } }
      //- App/Main.cs
      using «User»Account = Shop.Model.«User»User;
      using static Shop.Model.«Rules»Rules;
      namespace Shop.Web {
        [«Audit»Audit(«Level»Level = «Max»Max)]
        class Page { «User»User a; «User»Account.«Inner»Inner b; Model.«Generic»User<int> c; int d = «Rules»Rules.«Max»Max; }
      }
      namespace Other { class User {} class Page { User a; void F(int Max) { Max++; } } }
      //- Tool/Tool.csproj
      <Project />
      //- Tool/User.cs
      namespace Shop.Model { class User {} class Own { User a; } }
    `);
  });

  it('tell a property from its type of the same name', async () => {
    await check(`
      //- a.cs
      enum «=Color»Color { «=Red»Red }
      class Car { «Color»Color «=prop»Color { get; set; } void Paint() { «prop»Color = «Color»Color.«Red»Red; «prop»Color.ToString(); } }
    `);
  });

  it('join the parts of a partial class, and index every conditional branch', async () => {
    const { graph, id } = await check(`
      //- a.cs
      partial class «=Form»Form { int «=size»size; }
      //- b.cs
      partial class «=Form»Form {
      #if DEBUG
        int A() => «size»size;
      #else
        int B() => «size»size;
      #endif
      }
    `);
    expect(graph.members(id('Form')).map(({ name }) => name)).toEqual(['size', 'A', 'B']);
  });
});

describe('members', () => {
  it('are found through var, await, LINQ, patterns, tuples and initializers', async () => {
    await check(`
      //- a.cs
      using System.Linq;
      record User(string «=Email»Email, int Age);
      class Team { public string Email; public List<User> «=Users»Users { get; init; } }
      class Main {
        async Task<Team> Load() => new() { «Users»Users = [] };
        async Task Run(Dictionary<int, User> byId, object any, dynamic unknown) {
          var team = await Load().ConfigureAwait(false);
          _ = team.«Users»Users.Where(u => u.«Email»Email != null).Select(u => (Who: u, u.Age)).First().Who.«Email»Email;
          foreach (var (id, user) in byId) _ = user?.«Email»Email;
          if (byId.TryGetValue(1, out var found)) _ = found with { «Email»Email = byId[2].«Email»Email };
          if (any is User { «Email»Email: "x" } match) _ = nameof(match.«Email»Email);
          _ = from u in team.«Users»Users select new { u.«Email»Email, Other = team.Email };
          _ = unknown.«?»Email;
        }
      }
    `);
  });

  it('choose an overload by argument types, and an extension by its receiver and namespace', async () => {
    await check(`
      //- a.cs
      using Helpers;
      class Animal {}
      class Dog : Animal {}
      class Base { public void «=ofText»Put(string a) {} }
      class Box : Base {
        void «=ofLong»Put(long a) {} void «=ofAnimal»Put(Animal a) {} void «=ofAny»Put(object a) {}
        void Use(Dog dog) { «ofLong»Put(1); «ofText»Put("a"); «ofAnimal»Put(dog); «ofAny»Put(this); dog.«feed»Feed(); }
      }
      namespace Helpers { static class E { public static void «=feed»Feed(this Animal a) {} public static void Feed(this Box b) {} } }
      //- b.cs
      namespace Unused { static class E { public static void Feed(this Dog d) {} } }
    `);
  });

  it('override by signature, explicit implementations too', async () => {
    const { graph, id } = await check(`
      //- a.cs
      interface IStore<T> { void «=put»Put(T item); void «=count»Put(int a, int b); }
      class Disk : IStore<string> { public void «=mine»Put(string item) {} void IStore<string>.«=explicit»Put(int a, int b) {} public void Put(long n) {} }
    `);
    const overriders = (label) => graph.incoming(id(label)).map(({ from }) => from);
    expect([overriders('put'), overriders('count')]).toEqual([[id('mine')], [id('explicit')]]);
  });
});

describe('questions', () => {
  const FIXTURE = `
    //- User.cs
    namespace Shop;
    public class «=User»User { public string «=Email»Email; public int Age; }
    //- Mail.cs
    using Account = Shop.User;
    class Mail { string To(«alias»Account a) => a.«read»Email; int Years(Shop.«plain»User u) => u.Age; }
    class MailTests { [Fact] public void «=test»Sends() { Assert.NotNull(new Mail()); } }
  `;

  it('show a consumer behind an alias as renamed, and keep the impact of a field to its readers', async () => {
    const { usages, impact, labels, at: place, symbol } = await project(FIXTURE);
    const { consumers } = usages('User');
    expect([place(consumers, 'alias').renamed, place(consumers, 'plain').renamed]).toEqual([true, false]);
    expect(labels(impact('Email').consumers)).toEqual(['read']);
    expect(symbol('test')).toMatchObject({ kind: 'test', decl: { assertions: 1 } });
  });

  it('find what a rename breaks, in a file edited for another reason too', async () => {
    const files = {
      'User.cs': 'namespace Shop; public class User { public string Email; }',
      'Mail.cs': 'using Shop;\nclass Mail { string To(User u) => u.Email; }',
    };
    const broken = async (edits) => (await diffOf(files, edits)).broken.map(at);
    expect(await broken({ 'User.cs': ['Email', 'Address'] })).toEqual(['Mail.cs:2:37']);
    expect(await broken({ 'User.cs': ['User', 'Person'], 'Mail.cs': [/$/, '\nclass Other {}'] })).toContain(
      'Mail.cs:2:24',
    );
  });
});

it('has a prelude that parses', async () => {
  expect((await graphOf({ 'a.cs': '' })).entries.get(libraryFile('csharp/System.cs').path).source.facts.damage).toEqual(
    [],
  );
});
