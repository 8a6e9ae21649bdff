import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { classPathOf } from '../../../server/dependencies/java/class-path.ts';
import { Probe } from '../../../server/dependencies/java/probe.ts';
import { compareVersions } from '../../../server/dependencies/java/versions.ts';
import { tempRepo } from '../../support/process.ts';
import { artifact, coordinates, makeHome, needs, pom } from './jars.ts';

/** The names of the jars, and then `awaits GROUP` for each that is missing. */
function classPath(files, ...downloads) {
  makeHome(Object.assign({}, ...downloads.map((each) => (typeof each === 'string' ? artifact(each) : each))));
  const { jars, awaited } = classPathOf(tempRepo(files).root, Object.keys(files).toSorted(), new Probe());
  return [...jars.map((jar) => path.basename(jar, '.jar')), ...awaited.map((group) => `awaits ${group}`)];
}

const app = (body) => ({ 'pom.xml': pom('my:app:1', body) });
const managed = (...all) => `<dependencyManagement>${needs(...all)}</dependencyManagement>`;
const parent = (spelled) => `<parent>${coordinates(spelled)}</parent>`;
const IMPORT = '<type>pom</type><scope>import</scope>';

describe('Maven', () => {
  it('takes the nearest version, and passes on neither excluded, optional nor test dependencies', () => {
    const exclusion = `<exclusions><exclusion>${coordinates('g:excluded')}</exclusion></exclusions>`;
    const found = classPath(
      app(needs(`g:a:1 ${exclusion}`, 'g:b:1 <scope>test</scope>', 'far.away:c:1')),
      artifact('g:a:1', needs('g:mid:1', 'g:optional:1 <optional>true</optional>', 'g:test:1 <scope>test</scope>')),
      artifact('g:mid:1', needs('g:x:2', 'g:excluded:1', 'g:a:1')),
      artifact('g:b:1', needs('g:x:1')),
      'g:x:1',
      'g:x:2',
      'g:excluded:1',
      'g:optional:1',
      'g:test:1',
    );
    expect(found).toEqual(['a-1', 'b-1', 'mid-1', 'x-1', 'awaits far.away']);
  });

  it('takes versions from parents, properties and BOMs, for transitive dependencies too', () => {
    const found = classPath(
      {
        'pom.xml': pom(
          'my:top:1',
          `${parent('g:base:1')}<properties><a.version>\${two}</a.version><two>2</two></properties>`,
        ),
        'web/pom.xml': pom(
          ':web',
          parent('my:top:1') + needs('g:a', 'g:b', '${project.groupId}:core:${project.version}'),
        ),
        'core/pom.xml': pom(':core', parent('my:top:1')),
        'core/src/test/resources/pom.xml': pom('my:sample:1', needs('g:a:1')),
      },
      artifact(
        'g:base:1',
        `<properties><a.version>1</a.version></properties>${managed('g:a:${a.version}', `g:bom:5 ${IMPORT}`)}`,
      ),
      artifact('g:bom:5', managed('g:a:1', 'g:b:${project.version}', 'g:c:2', `g:bom:5 ${IMPORT}`)),
      artifact('g:b:5', needs('g:c:1')),
      'g:a:1',
      'g:a:2',
      'g:b:4',
      'g:c:1',
      'g:c:2',
      'my:core:1',
    );
    expect(found).toEqual(['a-2', 'b-5', 'c-2']);
  });

  it('follows ranges, relocations and the repository that the settings name', () => {
    const moved =
      '<distributionManagement><relocation><artifactId>new</artifactId></relocation></distributionManagement>';
    const downloads = { ...artifact('g:old:1', moved), ...artifact('g:new:1') };
    for (const version of ['1.9', '1.10', '2.0']) Object.assign(downloads, artifact(`g:a:${version}`));
    const found = classPath(app(needs('g:a:[1,2)', 'g:old:1')), {
      '.m2/settings.xml': '<settings><localRepository>${user.home}/.m2/other</localRepository></settings>',
      ...Object.fromEntries(
        Object.entries(downloads).map(([file, text]) => [file.replace('repository', 'other'), text]),
      ),
    });
    expect(found).toEqual(['a-1.10', 'new-1']);
  });

  it('gets past poms that are damaged, circular or lead elsewhere', () => {
    const found = classPath(
      app(`<properties><v>\${v}\${v}</v></properties>${needs('g:a:1', 'g:b:1', 'loop:c:${v}', 'g:a/../b:1')}`),
      artifact('g:a:1', '<unclosed>'),
      artifact('g:b:1', `${parent('g:b:1')}<name>&oslash;</name>${needs('g:c:1')}`),
      'g:c:1',
    );
    expect(found).toEqual(['a-1', 'b-1', 'c-1', 'awaits g', 'awaits loop']);
  });

  it('orders versions', () => {
    const ordered = ['1.0-alpha', '1.0-M2', '1.0-RC1', '1.0-SNAPSHOT', '1', '1.0-sp', '1.0.1', '1.10'];
    expect(ordered.toReversed().toSorted(compareVersions)).toEqual(ordered);
  });
});

function cached(spelled, body) {
  const [group, name, version] = spelled.split(':');
  const file = (hash, type) =>
    `.gradle/caches/modules-2/files-2.1/${group}/${name}/${version}/${hash}/${name}-${version}.${type}`;
  return { [file('0a', 'pom')]: pom(spelled, body), [file('1b', 'jar')]: '' };
}

describe('Gradle', () => {
  const versions = (...names) => names.flatMap((name) => [cached(`g:${name}:1`), cached(`g:${name}:2`)]);

  it('reads literals and plain variables, and takes the highest version', () => {
    const script = `
      buildscript { dependencies { classpath 'g:plugin:1' } }
      ext { versions = [b: '1'] }
      dependencies {
        implementation 'g:a:1', "g:b:\${versions.b}" // 'g:comment:1'
        api group: 'g', name: 'c', version: cVersion
        testImplementation("g:top:$topVersion")
      }`;
    const found = classPath(
      { 'build.gradle': script, 'gradle.properties': 'cVersion=1\ntopVersion = 3\n' },
      cached('g:top:3', needs('g:a:2')),
      ...versions('a', 'b', 'c', 'plugin', 'comment'),
    );
    expect(found.toSorted()).toEqual(['a-2', 'b-1', 'c-1', 'top-3']);
  });

  it('reads catalogs, platforms and Spring Boot’s plug-in', () => {
    const found = classPath(
      {
        'gradle/libs.versions.toml': `
          [versions]
          a = "1"
          [libraries]
          a = { module = "g:a", version.ref = "a" }
          b = { group = "g", name = "b", version = { strictly = "2" } }
          c = "g:c:1"`,
        'app/build.gradle.kts': `
          plugins { id("org.springframework.boot") version "3.0.0" }
          dependencies { implementation(platform("g:versions:1")); api("g:d"); api("g:e"); api("open:f") }`,
      },
      cached('g:versions:1', managed('g:d:1')),
      cached('org.springframework.boot:spring-boot-dependencies:3.0.0', managed('g:e:2')),
      ...versions('a', 'b', 'c', 'd', 'e'),
    );
    expect(found).toEqual(['a-1', 'b-2', 'c-1', 'd-1', 'e-2', 'awaits open']);
  });
});
