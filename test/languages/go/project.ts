// A small Go project for the incremental property test. The first content of each file is healthy.
const store = (body) => `package store\nimport "example.com/app/model"\n${body}\n`;
const get = 'func (d *Disk) Get(id int) *model.User { return nil }';

export const project = {
  'go/go.mod': [
    'module example.com/app\nreplace example.com/lib => ./lib\n',
    'module example.com/renamed\nreplace example.com/lib => ./lib\n',
    'module example.com/app\nreplace example.com/lib => ./model\n',
    'go 1.22\n',
  ],
  'go/go.work': ['use .\n', 'use (\n.\n./lib\n)\n', 'use .\nreplace example.com/lib => ./store\n'],
  'go/lib/go.mod': ['module example.com/lib\n', 'module example.com/app/model\n'],
  'go/lib/lib.go': [
    'package lib\nfunc First[S ~[]E, E any](s S) E { return s[0] }\n',
    'package lib\nfunc First[T any](s T) T { return s }\n',
    'package helpers\nfunc First[S ~[]E, E any](s S) E { return s[0] }\n',
  ],
  'go/model/user.go': [
    'package model\ntype User struct { Base; Name string }\ntype Person = User\n',
    'package model\ntype User struct { Base; Title string }\ntype Person User\n',
    'package model\ntype User struct { Base; Other }\ntype Other struct{ ID int }\ntype Person = Base\n',
    'package model\ntype User struct { *User; Name string }\ntype Person = Person\ntype Base struct{ ID int }\n',
  ],
  'go/model/base.go': [
    'package model\ntype Base struct{ ID int }\nfunc (Base) Run() {}\n',
    'package model\ntype Base struct{ Key int }\nfunc (Person) Run() {}\n',
    '//go:build windows\n\npackage model\ntype Base struct{ ID int }\nfunc (Base) Run(n int) {}\n',
    'package model\n',
  ],
  'go/store/store.go': [
    store('type Store interface { Get(id int) *model.User; Closer }\ntype Closer interface{ Close() error }'),
    store('type Store interface { Get(id string) *model.User; Closer }\ntype Closer interface{ Close() error }'),
    store(
      'type Store interface { Getter; Closer }\ntype Getter interface{ Get(int) *model.Person }\ntype Closer interface{ Close() error }',
    ),
    store('type Store interface { Get(id int) *model.Base }\ntype Closer = Store'),
  ],
  'go/store/disk.go': [
    store(`type Disk struct{ handle }\n${get}\nvar Default = open()`),
    store(`type Disk struct{}\n${get}\nvar Default = &Disk{}`),
    store('type Disk struct{ handle }\nvar Default, Admin = Admin, Default'),
  ],
  'go/store/open_linux.go': [
    'package store\ntype handle struct{}\nfunc (handle) Close() error { return nil }\nfunc open() *Disk { return nil }\n',
    store(`type handle struct{}\n${get}\nfunc open() Store { return &Disk{} }`),
  ],
  'go/store/open_other.go': [
    '//go:build !linux\n\npackage store\ntype handle int\nfunc (handle) Close() error { return nil }\nfunc open() *Disk { return nil }\n',
    '//go:build ignore\n\npackage main\nfunc open() {}\n',
    'package store\nfunc open() handle {\n',
  ],
  'go/main.go': [
    `package main
import ("example.com/app/model"; "example.com/app/store"; "example.com/lib")
type runner interface{ Run() }
func run(r runner, c store.Closer) { r.Run(); c.Close() }
func main() {
  user := store.Default.Get(1)
  run(user, store.Default)
  println(lib.First([]model.Person{{Name: user.Name}}).ID)
}
`,
    'package main\nimport . "example.com/app/store"\nfunc main() { var s Store = Default; println(s.Get(1).ID) }\n',
  ],
  'go/store/store_test.go': [
    'package store_test\nimport ("testing"; "example.com/app/store")\nfunc TestGet(t *testing.T) { store.Default.Get(1).Run() }\n',
    'package store\nimport "testing"\nfunc (Disk) Close() error { return nil }\nfunc TestOpen(t *testing.T) { open().Close() }\n',
  ],
};
