import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';
import { edges, inModule, unbound } from './helpers.ts';

describe('packages', () => {
  it('shares names across files, but not with locals, other packages or other modules', async () => {
    const { graph } = await check(
      inModule(`
      //- a.go
      package app
      func «=load»Load() {}
      func «=min»min(a, b int) int { return a }
      //- b.go
      package app
      import "github.com/other/store"
      func use() {
        «load»Load()
        store.Load()
        «min»min(1, max(2, 3))
        if Load := store.Load; true { Load() }
        Load := «load»Load
        Load()
      }
      //- sub/c.go
      package app
      func use() { «?»Load() }`),
    );
    expect(unbound(graph)).toEqual(['Load: name not found']);
  });

  it('reads plain, aliased, dot and blank imports of a package named unlike its directory', async () => {
    const { graph } = await check(
      inModule(`
      //- lib-v2/a.go
      package models
      type «=user»User struct{}
      //- lib-v2/b.go
      package models
      //- lib-v2/a_gen.go
      //go:build ignore

      package main
      type User int
      //- lib-v2/b_test.go
      package models
      //- plain.go
      package app
      import "example.com/app/lib-v2"
      var a models.«user»User
      //- alias.go
      package app
      import m "example.com/app/lib-v2"
      var b = m.«user»User{}
      //- dot.go
      package app
      import . "example.com/app/lib-v2"
      var c «user»User
      //- blank.go
      package app
      import _ "example.com/app/lib-v2"
      import "database/sql"`),
    );
    expect(unbound(graph)).toEqual([]);
    expect(edges(graph, 'imports').filter((line) => line.startsWith('blank'))).toEqual([
      'blank.go imports database/sql',
      'blank.go imports lib-v2/a.go',
      'blank.go imports lib-v2/b.go',
    ]);
  });

  it('shows what test files declare to tests alone', async () => {
    await check(
      inModule(`
      //- lib/lib.go
      package lib
      func «=run»Run() { «?»Hook() }
      //- lib/export_test.go
      package lib
      var «=hook»Hook = «run»Run
      //- lib/lib_test.go
      package lib_test
      import "example.com/app/lib"
      func use() { lib.«run»Run(); lib.«hook»Hook(); «?»Run() }
      //- main.go
      package main
      import "example.com/app/lib"
      func main() { lib.«?»Hook() }`),
    );
  });

  it('does not take a missing name for one of gocheck, nor reach a private one', async () => {
    const { graph } = await check(
      inModule(`
      //- lib/lib.go
      package lib
      func «=hidden»hidden() {}
      //- a_test.go
      package app
      import (. "gopkg.in/check.v1"; "example.com/app/lib")
      func use(c *C) { c.Assert(«?»Removed(), IsNil); lib.«?»hidden() }`),
    );
    expect(unbound(graph)).toEqual(['Removed: name not found', 'hidden: member not found']);
  });

  it('finds no conflict between what different builds declare', async () => {
    await check(
      inModule(`
      //- order.go
      package app
      import "errors"
      type little struct{}
      type big struct{}
      func (little) «=little»Put() {}
      func (big) «=big»Put() {}
      func use(n native) { n.«little,big»Put(); errors.New("") }
      //- order_amd64.go
      package app
      type native struct{ little }
      var «=table»errors []string
      func local(n native) { n.«little»Put() }
      //- order_s390x.go
      package app
      type native struct{ big }
      //- use_s390x.go
      package app
      func other() { get().«big»Put() }
      //- get.go
      package app
      func get() native`),
    );
  });

  it('keeps each build variant, and binds a use to those it can be built with', async () => {
    await check(
      inModule(`
      //- file_unix.go
      //go:build unix && !js

      package app
      type file struct{ «=unixFd»fd int }
      func «=unix»open() (*file, error) { return nil, nil }
      //- file_windows.go
      package app
      type file struct{ «=windowsFd»fd uintptr }
      func «=windows»open() (*file, error) { return nil, nil }
      //- common.go
      package app
      func common() *file { f, _ := «unix,windows»open(); println(f.«unixFd,windowsFd»fd); return f }
      //- use_linux_amd64.go
      package app
      func linux() { «unix»open(); println(common().«unixFd»fd) }
      //- old.go
      // +build windows,386 plan9

      package app
      func old() { «windows»open() }`),
    );
  });
});

describe('modules', () => {
  it('follows go.work, replace, vendor and nested modules', async () => {
    const { graph } = await check(`
      //- go.work
      use (
        ./app // the service
        ./shared
      )
      //- app/go.mod
      module "example.com/app"
      require (
        example.com/app/v2 v2.0.0
        example.com/vendored v1.0.0
      )
      replace example.com/upstream v1.0.0 => ../fork
      //- app/main.go
      package main
      import (
        "example.com/app/tools"
        next "example.com/app/v2/api"
        "«?»example.com/app/gone"
        "example.com/shared/log"
        "example.com/upstream"
        "example.com/vendored"
      )
      func main() { log.«print»Print(); upstream.«fork»F(); vendored.«vendored»F(); tools.«tool»F(); next.F() }
      //- app/tools/go.mod
      module example.com/app/tools
      //- app/tools/tools.go
      package tools
      func «=tool»F() {}
      //- app/vendor/example.com/vendored/v.go
      package vendored
      func «=vendored»F() {}
      //- shared/go.mod
      module example.com/shared
      //- shared/log/log.go
      package log
      func «=print»Print() {}
      //- copy/go.mod
      module example.com/shared
      //- copy/log/log.go
      package log
      func «=copy»Print() {}
      //- fork/go.mod
      module example.com/fork
      //- fork/f.go
      package upstream
      func «=fork»F() {}`);
    expect(unbound(graph)).toEqual(['example.com/app/gone: module not found']);
  });

  it('resolves the standard library into the repository only when it is module std', async () => {
    const sources = `
      //- errors/errors.go
      package errors
      func «=new»New() {}
      //- os/os.go
      package os
      import "errors"
      func f() { errors.«new»New() }`;
    await check(`      //- go.mod\n      module std${sources}`);
    await check(inModule(sources.replace('«new»', '')));
  });

  it('reports doubt, not a link, when there is no go.mod to name the repository', async () => {
    await check(`
      //- util/util.go
      package util
      func «=f»F() {}
      //- main.go
      package main
      import "«?»example.com/who/util"
      func main() { «?»util.«?»F() }`);
  });

  it('reads CRLF manifests and names one without a module', async () => {
    const graph = await graphOf({
      'go.mod': 'module example.com/app\r\n',
      'a/a.go': 'package a\r\nfunc F() {}\r\n',
      'main.go': 'package main\r\nimport "example.com/app/a"\r\nfunc main() { a.F() }\r\n',
      'broken/go.mod': 'go 1.22\n',
      'broken/b.go': 'package b\nimport "fmt"\n',
    });
    expect(edges(graph, 'calls')).toEqual(['main calls F']);
    expect(dump(graph)).toContain('broken/go.mod: it has no module directive');
  });
});
