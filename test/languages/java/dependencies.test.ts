import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sourceOf } from '../../../server/dependencies/java/declarations.ts';
import { exportOf, open } from '../../runtime/support.ts';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';
import { tempRepo } from '../../support/process.ts';
import { artifact, classFile, jar, makeHome, needs, pom } from './jars.ts';

const OBJECT = 'Ljava/lang/Object;';

async function written(...classes) {
  const files = new Map(classes.map((each) => [each.name, classFile(each)]));
  return (await sourceOf(classes[0].name, async (name) => files.get(name))).trim().split('\n');
}

describe('a class file', () => {
  it('is written with its generics, and without what other packages cannot use', async () => {
    const lines = await written({
      name: 'a/Box',
      access: 0x401,
      signature: `<T:${OBJECT}N::Ljava/lang/Comparable<TN;>;:La/Tag;>La/Base<TT;>;La/Tag;`,
      fields: [
        [0x19, 'SIZES', '[[I'],
        [2, 'secret', 'I'],
      ],
      methods: [
        [4, '<init>', '(JZ)V'],
        [0x89, 'of', '()V', `<E:${OBJECT}>([TE;)La/Box<+TE;*>;`],
        [0x401, 'each', '()V', '(La/Sink<-TT;>;)V^Ljava/io/IOException;'],
        [0x1041, 'bridge', '()V'],
        [1, 'box-impl', '()V'],
        [1, 'odd', '()La/enum/E;'],
      ],
    });
    expect(lines).toEqual([
      'package a;',
      'public abstract class Box<T, N extends java.lang.Comparable<N> & a.Tag> extends a.Base<T> implements a.Tag {',
      'public static final int[][] SIZES;',
      'protected Box(long arg0, boolean arg1) {}',
      'public static <E> a.Box<? extends E, ?> of(E... arg0) {}',
      'public abstract void each(a.Sink<? super T> arg0);',
      'public $Unnamed odd() {}',
      '}',
    ]);
  });

  it('has its member classes, enums and records', async () => {
    const nestings = [
      [1, 'a/Top$Inner'],
      [0x4019, 'a/Top$Kind'],
      [0x19, 'a/Top$Pair'],
      [0xa, 'a/Top$Hidden'],
    ];
    const lines = await written(
      { name: 'a/Top', access: 0x601, nestings, methods: [[1, 'kind', '()La/Top$Kind;']] },
      { name: 'a/Top$Inner', nestings, methods: [[1, '<init>', '(La/Top;I)V']] },
      {
        name: 'a/Top$Kind',
        access: 0x4011,
        nestings,
        fields: [[0x4019, 'ONE', 'La/Top$Kind;']],
        methods: [[9, 'values', '()[La/Top$Kind;']],
      },
      {
        name: 'a/Top$Pair',
        nestings,
        signature: `<T:${OBJECT}>Ljava/lang/Record;`,
        components: [['left', OBJECT, 'TT;']],
      },
    );
    expect(lines.join(' ')).toBe(
      'package a; public interface Top { public default a.Top.Kind kind() {} ' +
        'public class Inner { public Inner(int arg0) {} } public static enum Kind { ONE; } public static record Pair<T>(T left) { } }',
    );
  });

  it.each(['La/B<', `${'['.repeat(100)}I`, '<T', 'Q'])('is refused for the signature %s', async (signature) => {
    await expect(written({ name: 'a/A', signature })).rejects.toThrow('signature');
  });
});

describe('an installed class', () => {
  it('hands back the repository’s types, through generics, lambdas and base classes', async () => {
    const { graph } = await check(`
      //- <installed>/java/org/lib/Store.java
      package org.lib;
      public abstract class Store<T> extends org.lib.core.Base<T> {
        public void each(org.lib.Store.Visitor<? super T> arg0) {}
        public interface Visitor<V> { public abstract void visit(V arg0); }
      }
      //- <installed>/java/org/lib/core/Base.java
      package org.lib.core;
      public class Base<T> { protected T current; public java.util.List<T> all() {} }
      //- <installed>/java/org/lib/Unused.java
      package org.lib;
      public class Unused {}
      //- app/User.java
      package app;
      class User { String «=name»name; }
      //- app/Users.java
      package app;
      import org.lib.*;
      class Users extends Store<User> {
        Visitor<User> visitor = user -> use(user.«name»name);
        void use(String text) {
          use(current.«name»name + all().get(0).«name»name);
          each(user -> use(user.«name»name));
        }
        void lost(Store<User> store, «?»Gone gone) { «?»removed(); store.inAnotherVersion(); }
      }`);
    expect([...graph.installed.keys()].filter((path) => path.includes('Unused'))).toEqual([]);
  });

  it('comes before a model, and after the repository and the platform', async () => {
    await check(`
      //- <installed>/java/com/google/gson/Gson.java
      package com.google.gson;
      public class Gson { public <T> T onlyInTheJar(T arg0) {} }
      //- <installed>/java/app/User.java
      package app;
      public class User { public int age; }
      //- <installed>/java/java/util/List.java
      package java.util;
      public interface List<T> {}
      //- app/User.java
      package app;
      import absent.Thing;
      class User {
        int «=age»age;
        int read(com.google.gson.Gson gson, java.util.List<User> all, Thing thing) {
          thing.run();
          return gson.onlyInTheJar(all).get(0).«age»age;
        }
      }`);
  });
});

it('names the packages whose group is declared and not downloaded', async () => {
  const graph = await graphOf({
    '<installed>/java/com.google.guava': '',
    '<installed>/java/org.lib': '',
    '<installed>/java/org/lib/here/A.java': 'package org.lib.here; public class A {}',
    'User.java': 'import com.google.common.base.B; import org.lib.here.A; import org.lib.more.C; import other.D;',
  });
  const waiting = graph.entries.get('User.java').resolution.waiting;
  expect(waiting.map(([name]) => name)).toEqual(['com.google.common.base', 'org.lib.more']);
});

describe('on the disk', () => {
  const box = (name, getter = 'get') => ({
    name: `org/lib/${name}`,
    signature: `<T:${OBJECT}>${OBJECT}`,
    methods: [[1, getter, `()${OBJECT}`, '()TT;']],
  });
  const project = (...versions) => ({ 'pom.xml': pom('my:app:1', needs(...versions)) });
  const user = (...boxes) => ({
    'User.java': `class User { int age; ${boxes.map((name) => `int in${name}(org.lib.${name}<User> box) { return box.get().age; }`).join('\n')} }`,
  });

  /** Returns a function that lists the methods that are known to read `age`, in a graph that has to equal a clean build. */
  async function follow(repo) {
    const opened = await open(repo);
    return async () => {
      const graph = await opened.current();
      expect(exportOf(graph)).toEqual(exportOf(await opened.rebuild()));
      expect(graph.entries.get('User.java').resolution.problems).toEqual([]);
      return graph.incoming('User.java::User.age::field').map(({ from }) => graph.symbol(from).name);
    };
  }

  it('a jar is followed through an install, an upgrade and a removal', async () => {
    const [home, repo] = [makeHome({}), tempRepo(user('Box'))];
    const readers = await follow(repo);
    expect(await readers()).toEqual([]);
    repo.write(project('org.lib:lib:1'));
    expect(await readers()).toEqual([]);
    home.write({
      ...artifact('org.lib:lib:1', '', jar(box('Box'))),
      ...artifact('org.lib:lib:2', '', jar(box('Box', 'take'))),
    });
    expect(await readers()).toEqual(['inBox']);
    repo.write(project('org.lib:lib:2'));
    expect(await readers()).toEqual([]);
    home.write(artifact('org.lib:lib:2', '', jar(box('Box'))));
    expect(await readers()).toEqual(['inBox']);
    fs.rmSync(home.path('.m2/repository/org'), { recursive: true });
    expect(await readers()).toEqual([]);
  });

  it('a damaged jar, and a damaged or huge class, cost only their own sites', async () => {
    const cut = { name: 'org/lib/Cut', bytes: classFile(box('Cut')).subarray(0, 60) };
    const huge = { name: 'org/lib/Huge', bytes: Buffer.concat([classFile(box('Huge')), Buffer.alloc(5 << 20)]) };
    makeHome({
      ...artifact('g:broken:1', '', jar(box('Lost')).subarray(0, -30)),
      ...artifact('g:lib:1', '', jar(cut, huge, box('Box'))),
    });
    const readers = await follow(
      tempRepo({ ...project('g:broken:1', 'g:lib:1'), ...user('Lost', 'Cut', 'Huge', 'Box') }),
    );
    expect(await readers()).toEqual(['inBox']);
  });
});
