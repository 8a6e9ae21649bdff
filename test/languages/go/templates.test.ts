import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { checkUses, parseFixture } from '../../support/fixture.ts';

const SHOP = `
    //- go.mod
    module example.com/shop
    //- shop/shop.go
    package shop
    type Line struct{ «=line»Name string }
    type Order struct {
      «=order»Name string
      Lines []*Line
      Extra any
    }
    func (o *Order) «=first»First(n int) (Line, error) { return Line{}, nil }
    //- main.go
    package main
    import ("html/template"; "example.com/shop/shop"; "github.com/gin-gonic/gin")
    var page = template.Must(template.ParseFiles("./web/order.html", "web/parts.tmpl"))
    func show(c *gin.Context, all *template.Template, order *shop.Order) {
      page.Execute(nil, order)
      all.ExecuteTemplate(nil, "total", order.Lines)
      c.HTML(200, "list.html", gin.H{"best": order})
      Render("own.html", order)
    }
    func Render(name string, data any) {}
    //- web/order.html
    {{.«order»Name}} {{/* 1 */}} .Name {{ .Extra.Name }}
    {{- range $i, $line := .Lines}}{{.«line»Name}}{{$line.«line»Name}}{{$.«order»Name}}{{template "row" .}}{{else}}{{.«order»Name}}{{end}}
    {{with .«first»First 1}}{{printf "%s" .«line»Name | len}}{{end}}{{if eq (.«first»First 2).«line»Name .«order»Name}}{{end}}
    //- web/parts.tmpl
    {{define "row"}}{{.«line»Name}}{{end}}{{define "total"}}{{range .}}{{.«line»Name}}{{end}}{{end}}{{define "idle"}}{{.Name}}{{end}}
    //- web/list.html
    {{.best.«order»Name}}
    //- web/own.html
    {{.Name}}
    //- web/stated.gohtml
    {{- /*gotype: example.com/shop/shop.Line*/ -}}{{.«line»Name}}
    `;

describe('a Go template', () => {
  it('binds the data that it is executed with, or whose type it states', () =>
    checkUses(SHOP, (path) => path.startsWith('web/')));

  it('breaks where a field is renamed, and is possible where the data is not known', async () => {
    const { broken, possible } = await diffOf(parseFixture(SHOP).files, { 'shop/shop.go': ['  Name', '  Title'] });
    expect(broken.map(({ file, line }) => `${file}:${line}`)).toEqual(
      ['list.html:1', ...[1, 2, 2, 3].map((line) => `order.html:${line}`)].map((each) => `web/${each}`),
    );
    expect(possible.map(at).toSorted()).toEqual(['web/order.html:1:39', 'web/own.html:1:4', 'web/parts.tmpl:1:105']);
  });
});
