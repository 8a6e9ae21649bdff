// A service in Go, with clients in TypeScript and Python.
export const DEPOT = {
  'go.mod': 'module example.com/depot\n',
  'main.go': `package main
import "github.com/gin-gonic/gin"
func audit() {}
func weigh() int { return 1 }
func showCrate(c *gin.Context) { c.JSON(200, Crate{Weight: weigh()}) }
func listBays(c *gin.Context) {}
func main() {
  api := gin.New().Group(root)
  api.GET("/crates/:id", audit, showCrate)
  api.GET("/bays", listBays)
}
`,
  'model.go': `package main
const root = "/v1"
type Crate struct {
  Label string \`json:"short_label"\`
  Weight int \`json:"weight"\`
}
`,
  'web/http.ts': `export const get = <T>(path: string): Promise<T> => fetch('/v1' + path).then((r) => r.json());\n`,
  'web/api.ts': `import { get } from './http';
export interface Crate { short_label: string; weight: number }
export interface Unrelated { short_label: string; colour: string; size: number }
export const loadCrate = (id: number) => get<Crate>(\`/crates/\${id}\`);
export const loadBays = () => get('/bays');
`,
  'web/page.ts': `import { loadCrate } from './api';
export const show = async () => (await loadCrate(1)).short_label;
`,
  'e2e/test_depot.py': `import requests
def test_crate():
    assert requests.get("http://localhost/v1/crates/1").json()["short_label"]
def test_bays():
    assert requests.get("http://localhost/v1/bays")
`,
};
