// Lists a module's declarations and type errors with go/types, for mutations.mjs.
//
//	go run typecheck.go ROOT
//
// Each line on standard input makes it read the module again and print one line of JSON. The module
// is checked for linux/amd64 with its tests. Third-party imports stay unresolved.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Offsets are in bytes.
type declaration struct {
	File    string `json:"file"`
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	NameEnd int    `json:"nameEnd"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
}

type module struct {
	Files        []string      `json:"files"`
	Declarations []declaration `json:"declarations"`
	Errors       [][2]string   `json:"errors"`
	Unparsable   bool          `json:"unparsable"`

	fset     *token.FileSet
	packages map[string]*build.Package
	imported map[string]*types.Package
	parsed   map[string]*ast.File
}

var (
	root   = os.Args[1]
	stdlib = importer.ForCompiler(token.NewFileSet(), "source", nil)
)

func (m *module) fileOf(pos token.Pos) string {
	return filepath.ToSlash(strings.TrimPrefix(m.fset.Position(pos).Filename, root)[1:])
}

func (m *module) declare(kind string, name *ast.Ident, whole ast.Node) {
	offset := func(pos token.Pos) int { return m.fset.Position(pos).Offset }
	found := declaration{m.fileOf(name.Pos()), name.Name, kind, offset(name.End()), offset(whole.Pos()), offset(whole.End())}
	m.Declarations = append(m.Declarations, found)
}

func (m *module) declareMembers(kind string, list *ast.FieldList) {
	for _, field := range list.List {
		if len(field.Names) == 1 {
			m.declare(kind, field.Names[0], field)
		}
	}
}

func (m *module) declareSpec(group *ast.GenDecl, spec ast.Spec) {
	var whole ast.Node = group
	if group.Lparen.IsValid() {
		whole = spec
	}
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		if len(spec.Names) == 1 && spec.Names[0].Name != "_" {
			m.declare("variable", spec.Names[0], whole)
		}
	case *ast.TypeSpec:
		m.declare("type", spec.Name, whole)
		switch body := spec.Type.(type) {
		case *ast.StructType:
			m.declareMembers("field", body.Fields)
		case *ast.InterfaceType:
			m.declareMembers("interface member", body.Methods)
		}
	}
}

func (m *module) parse(name string) *ast.File {
	if m.parsed[name] != nil {
		return m.parsed[name]
	}
	file, err := parser.ParseFile(m.fset, name, nil, parser.SkipObjectResolution)
	m.parsed[name] = file
	m.Unparsable = m.Unparsable || err != nil
	m.Files = append(m.Files, m.fileOf(file.Package))
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			m.declare(map[bool]string{true: "function", false: "method"}[decl.Recv == nil], decl.Name, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				m.declareSpec(decl, spec)
			}
		}
	}
	return file
}

func (m *module) check(importPath, dir string, names []string) *types.Package {
	var files []*ast.File
	for _, name := range names {
		files = append(files, m.parse(filepath.Join(dir, name)))
	}
	config := types.Config{Importer: m, Error: func(err error) {
		// A message that starts with a tab continues the one before it.
		if fault := err.(types.Error); !strings.HasPrefix(fault.Msg, "\t") {
			m.Errors = append(m.Errors, [2]string{m.fileOf(fault.Pos), fault.Msg})
		}
	}}
	checked, _ := config.Check(importPath, m.fset, files, nil)
	return checked
}

func (m *module) Import(importPath string) (*types.Package, error) {
	found := m.packages[importPath]
	if found == nil && strings.Contains(strings.Split(importPath, "/")[0], ".") {
		return nil, errors.New("third party")
	}
	if found == nil {
		return stdlib.Import(importPath)
	}
	if m.imported[importPath] == nil {
		m.imported[importPath] = m.check(importPath, found.Dir, found.GoFiles)
	}
	return m.imported[importPath], nil
}

func load(modulePath string) *module {
	m := &module{fset: token.NewFileSet(), packages: map[string]*build.Package{}, imported: map[string]*types.Package{}, parsed: map[string]*ast.File{}}
	var order []string
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			return nil
		}
		if strings.ContainsAny(entry.Name()[:1], "._") || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if found, err := build.ImportDir(dir, 0); err == nil {
			order = append(order, path.Join(modulePath, filepath.ToSlash(strings.TrimPrefix(dir, root))))
			m.packages[order[len(order)-1]] = found
		}
		return nil
	})
	for _, importPath := range order {
		found := m.packages[importPath]
		m.Import(importPath)
		if len(found.TestGoFiles) > 0 {
			m.check(importPath, found.Dir, append(found.GoFiles, found.TestGoFiles...))
		}
		m.check(importPath+"_test", found.Dir, found.XTestGoFiles)
	}
	return m
}

func main() {
	manifest, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		log.Fatal(err)
	}
	modulePath := string(regexp.MustCompile(`(?m)^module\s+(\S+)`).FindSubmatch(manifest)[1])
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		json.NewEncoder(os.Stdout).Encode(load(modulePath))
	}
}
