// The manifests of the languages other than TypeScript.
import { describe, expect, it } from 'vitest';
import { check, load } from '../support/fixture.ts';
import { dump, edit, graphOf } from '../support/graph.ts';

describe('source roots of Python', () => {
  it.each([
    ['pytest.ini', '[pytest]\npythonpath =\n    tools\n    lib\nother = 1', 'lib/shop'],
    ['pytest.toml', '[pytest]\npythonpath = ["lib"]', 'lib/shop'],
    ['mypy.ini', '[mypy]\nmypy_path = $MYPY_CONFIG_FILE_DIR/stubs:lib', 'lib/shop'],
    ['pyrightconfig.json', '{ "executionEnvironments": [{ "extraPaths": ["lib"] }] }', 'lib/shop'],
    ['setup.py', 'from setuptools import setup\nsetup(package_dir={\n"": "lib",  # here\n})', 'lib/shop'],
    ['setup.cfg', '[options]\npackage_dir =\n    = other\n    shop = lib', 'lib'],
    ['pyproject.toml', '[tool.setuptools]\npackage-dir = { shop = "lib" }', 'lib'],
    ['pyproject.toml', '[tool.hatch.build]\npackages = ["lib/shop/"]', 'lib/shop'],
  ])('come from %s: %j', (name, text, dir) =>
    check(
      `//- app/${name}\n${text}\n//- app/${dir}/__init__.py\n//- app/${dir}/money.py\ndef «=price»price(): ...\n` +
        '//- app/tests/test_money.py\nimport shop.money\nfrom shop.money import «price»price\nshop.money.«price»price()\n',
    ),
  );
});

describe('Cargo', () => {
  const library =
    '//- money/Cargo.toml\n[package]\nname = "money"\nversion = "1.2.0"\n//- money/src/lib.rs\npub fn «=price»price() {}\n';
  const user = (dependency) =>
    `//- till/Cargo.toml\n[package]\nname = "till"\nedition = "2021"\n[dependencies]\nmoney = ${dependency}\n`;
  const WORKSPACE = '//- Cargo.toml\n[workspace]\n';

  it.each([
    ['"1"', WORKSPACE, false],
    ['"1"', `${WORKSPACE}[patch.crates-io]\nmoney = { path = "money" }\n`, true],
    ['"2"', `${WORKSPACE}[patch.crates-io]\nmoney = { path = "money" }\n`, false],
    ['">=1.1, <2"', '', true],
    ['"0.9"', '', false],
    ['{ git = "https://example.com/money" }', '', false],
  ])('with money = %s under %j, the namesake is used: %s', (dependency, root, isUsed) =>
    check(
      `${root}${library}${user(dependency)}//- till/src/lib.rs\nfn go() { money::${isUsed ? '«price»' : ''}price(); }\n`,
    ),
  );

  it('gives a target outside the package its dependencies', () =>
    check(
      `${library}${user('{ path = "../money" }')}[[bin]]\nname = "till"\npath = "../sources/till.rs"\n` +
        '//- sources/till.rs\nmod sums;\nfn main() { money::«price»price(); }\n//- sources/sums.rs\nfn go() { money::«price»price(); }\n',
    ));
});

describe('include directories', () => {
  it.each([
    ['-isystem b -I a', '<m.h>'],
    ['-idirafter b -isystem a', '<m.h>'],
    ['-Ib -isystem a -isystem b', '<m.h>'],
    ['-iquote b -I a', '<m.h>'],
    ['-I b -iquote a', '"m.h"'],
  ])('%s finds a for %s', (flags, name) =>
    check(`
      //- compile_commands.json
      [{ "directory": "/build", "file": "/build/src/main.c", "command": "cc ${flags} -c src/main.c" }]
      //- a/m.h
      static inline int «=a»price(void) { return 1; }
      //- b/m.h
      static inline int «=b»price(void) { return 2; }
      //- src/main.c
      #include ${name}
      int main(void) { return «a»price(); }
    `),
  );
});

describe('MSBuild', () => {
  const project = (items = '') => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;

  it('has usings in the project, in Directory.Build.props and in what they import', () =>
    check(`
      //- Directory.Build.props
      <Project><Import Project="$(MSBuildThisFileDirectory)build/usings.props" /></Project>
      //- build/usings.props
      ${project('<Using Include="Old;Books" />')}
      //- Bank/Bank.csproj
      ${project('<Using Remove="Old" /><Using Include="Tools.Sums" Static="true" /><Using Include="Old.Ledger" Alias="Past" />')}
      //- Bank/Types.cs
      namespace Old { public class «=old»Ledger { } }
      namespace Books { public class «=ledger»Ledger { } static class More { public static void «=close»Close(this string s) { } } }
      namespace Tools { static class Sums { public static int «=add»Add() => 1; } }
      //- Bank/Home.cs
      class Home { «ledger»Ledger a; «old»Past b; void Go() { «add»Add(); "".«close»Close(); } }
    `));

  const LAYOUT = (items) => `
      //- A/A.csproj
      ${project()}
      //- A/Ledger.cs
      public class «=a»Ledger { }
      //- B/B.csproj
      ${project()}
      //- B/Ledger.cs
      public class «=b»Ledger { } public class «=only»Only { }
      //- Middle/Middle.csproj
      ${project('<ProjectReference Include="..\\A\\A.csproj" />')}
      //- App/App.csproj
      ${project(`<ProjectReference Include="../Middle/Middle.csproj" />${items}`)}`;

  it('sees the types of referenced projects, and of no others', () =>
    check(`${LAYOUT('')}
      //- App/Home.cs
      class Home { «a»Ledger a; Only b; }
    `));

  it.each([
    '<Compile Include="../B/*.cs" />',
    '<PackageReference Include="B" />',
    '<ProjectReference Include="$(X)" />',
  ])('may see another through %s', (item) =>
    check(`${LAYOUT(item)}
      //- App/Home.cs
      class Home { «a»Ledger a; «only»Only b; }
    `),
  );

  it('resolves nothing again for a new file, and its folder for a new project', async () => {
    const { graph } = await load(`${LAYOUT('')}\n      //- App/Sub/Home.cs\n      class Home { Ledger a; }`);
    expect((await edit(graph, { 'App/New.cs': 'class New { }' })).resolved).toEqual(['App/New.cs']);
    expect((await edit(graph, { 'App/Sub/Sub.csproj': project() })).resolved).toEqual(['App/Sub/Home.cs']);
  });

  it('reports a project that is no XML, and follows its repair', async () => {
    const { graph, files } = await load(
      '//- A.csproj\n<Project>\n//- A.cs\nnamespace N { class B { } } class A { B b; }\n',
    );
    expect(dump(graph)).toContain('A.csproj: not valid XML, so its usings and references are not used');
    const repair = { 'A.csproj': project('<Using Include="N" />') };
    expect(dump((await edit(graph, repair)).graph)).toEqual(dump(await graphOf({ ...files, ...repair })));
  });
});

describe('modules of Java', () => {
  const SOURCES = `
      //- libs/one/src/main/java/shop/Money.java
      package shop; public class «=one»Money { }
      //- apps/two/src/main/java/shop/Money.java
      package shop; public class «=two»Money { }
      //- apps/till/src/main/java/shop/Till.java
      package shop; class Till { «one»Money money; }`;
  const pom = (name, rest = '') => `<project><artifactId>${name}</artifactId>${rest}</project>`;
  const needs = (name) => `<dependencies><dependency><artifactId>${name}</artifactId></dependency></dependencies>`;

  it('follow the dependencies of poms', () =>
    check(`${SOURCES}
      //- pom.xml
      ${pom('all', '<modules><module>libs/one</module><module>mid</module><module>apps/two</module></modules>')}
      //- libs/one/pom.xml
      ${pom('money')}
      //- mid/pom.xml
      ${pom('middle', needs('money'))}
      //- apps/two/pom.xml
      ${pom('two')}
      //- apps/till/pom.xml
      ${pom('till', needs('middle'))}
    `));

  it.each([
    ["include 'libs:one'", "implementation project(':libs:one')"],
    ['include(":my-money"); project(":my-money").projectDir = file("libs/one")', 'api(projects.myMoney)'],
  ])('follow Gradle: %s', (settings, dependency) =>
    check(`${SOURCES}
      //- settings.gradle
      ${settings}
      //- libs/one/build.gradle
      //- apps/two/build.gradle
      //- apps/till/build.gradle.kts
      dependencies { ${dependency} } // project(':apps:two')
    `),
  );
});
