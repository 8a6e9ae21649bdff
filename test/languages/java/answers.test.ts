import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { project } from '../../queries/support.ts';
import { graphOf } from '../../support/graph.ts';

describe('the users of a Java symbol', () => {
  const USERS = `
    //- app/User.java
    package app;
    public class User { public String «=email»email; public int age; public static User load() { return null; } }
    //- app/Company.java
    package app;
    public class Company { public String email; }
    //- mail/Mail.java
    package mail;
    import static app.User.load;
    class Mail {
      String «=send»send() { var user = load(); return user.«read»email; }
      void «=retry»retry() { send(); }
      int age() { return load().age; }
      String other(app.Company company) { return company.email; }
    }
  `;

  it('are those of the field, not of its class or a namesake', async () => {
    const { usages, impact, labels, id } = await project(USERS);
    expect(labels(usages('email').consumers)).toEqual(['read']);
    expect(impact('email').consumers.map(({ symbol }) => symbol)).toEqual([id('send'), id('retry')]);
  });
});

describe('a change to Java', () => {
  const FILES = {
    'app/model/User.java': `package app.model;
public class User implements Comparable<User> { public String email() { return ""; } public int compareTo(User o) { return 0; } }`,
    'app/model/Team.java': 'package app.model; public record Team(String title) {}',
    'app/Mail.java': `package app;
import java.util.*;
import app.model.*;
class Mail {
  String send(List<User> users) { return users.get(0).email(); }
  Object team() { return new Team("a"); }
}`,
  };
  const brokenBy = async (edits) => (await diffOf(FILES, edits)).broken.map(at);

  it.each([
    ['renames a method', { 'app/model/User.java': ['email', 'address'] }, ['app/Mail.java:5:55']],
    ['makes it private', { 'app/model/User.java': ['public String', 'private String'] }, ['app/Mail.java:5:55']],
    ['adds a parameter', { 'app/model/User.java': ['email()', 'email(int n)'] }, ['app/Mail.java:5:55']],
    ['adds a component', { 'app/model/Team.java': ['title', 'title, int size'] }, ['app/Mail.java:6:30']],
    ['deletes a class', { 'app/model/Team.java': undefined }, ['app/Mail.java:6:30']],
    ['edits a body', { 'app/model/User.java': ['""', '"x"'] }, []],
  ])('that %s', async (_, edits, broken) => {
    expect(await brokenBy(edits)).toEqual(broken);
  });
});

describe('Java tests', () => {
  it('are those of JUnit 3 to 5 and TestNG, with their assertions', async () => {
    const path = 'src/test/java/All.java';
    const graph = await graphOf({
      [path]: `
        class Modern { @BeforeEach void open() {} @Test void adds() { assertEquals(1, 1); assertThat(1).isOne(); } @ParameterizedTest void each(int n) {} void helper() {} }
        class Old extends TestCase { public void testOld() { fail(); } public void other() {} }
        @Test class Whole { public void runs() {} @BeforeMethod public void before() {} }`,
    });
    const file = graph.file(path);
    const tests = file.decls.filter(({ kind }) => kind === 'test');
    expect(tests.map(({ name, assertions }) => `${name} ${assertions}`)).toEqual([
      'adds 2',
      'each 0',
      'testOld 1',
      'runs 0',
    ]);
    expect(file.isTest).toBe(true);
  });
});
