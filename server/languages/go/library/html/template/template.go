package template
import text "text/template"
type FuncMap = text.FuncMap
