import { describe, expect, it } from 'vitest';
import { requestsIn } from './support.ts';

const SERVER = `
      //- server/go.mod
      module example.com/depot
      //- server/main.go
      package main
      import "net/http"
      func list() {}
      func show() {}
      func mine() {}
      func drop() {}
      func main() {
        http.HandleFunc("GET /api/vans", list)
        http.HandleFunc("GET /api/vans/{id}", show)
        http.HandleFunc("GET /api/vans/mine", mine)
        http.HandleFunc("DELETE /api/vans/{id}", drop)
      }`;
const [LIST, SHOW, MINE, DROP] = ['GET /api/vans', 'GET /api/vans/{id}', 'GET /api/vans/mine', 'DELETE /api/vans/{id}'];

describe('a request is linked', () => {
  it('with a parameter where a variable is filled through its address', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.go
      package main
      import "net/http"
      func a() { var van struct{ ID string }; decode(&van); http.Get("http://localhost/api/vans/" + van.ID) }
      func b() { var id string; decode(&id); http.Get("http://localhost/api/vans/" + id) }
      //- C.cs
      class C { HttpClient http; void A() { string id; Decode(out id); http.GetAsync("/api/vans/" + id); } }
    `);
    expect(found).toEqual([`a.go:3 → ${SHOW}`, `a.go:4 → ${SHOW}`, `C.cs:1 → ${SHOW}`]);
  });

  it('to the most specific route of its method, unless it goes to another host', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      export const a = (id) => fetch(\`/api/vans/\${id}?full=1\`);
      export const b = () => fetch('/api/vans/mine');
      export const c = (id) => fetch('/api/vans/' + id, { method: 'DELETE' });
      export const d = () => fetch('http://localhost:8080/api/vans/');
      export const e = () => fetch('https://example.com/api/vans');
      export const f = () => fetch('/api/vans', { method: 'POST' });
      export const g = () => fetch('https://depot.internal/api/vans');
      //- knockon.toml
      [services]
      hosts = ["Depot.internal"]
    `);
    expect(found).toEqual([
      `a.ts:1 → ${SHOW}`,
      `a.ts:2 → ${MINE}`,
      `a.ts:3 → ${DROP}`,
      `a.ts:4 → ${LIST}`,
      'a.ts:6 ✗ POST /api/vans',
      `a.ts:7 → ${LIST}`,
    ]);
  });

  it('through constants, bases and wrappers in other files, at the place that gives the path', async () => {
    const found = await requestsIn(`${SERVER}
      //- config.ts
      export const API_URL = import.meta.env.API_URL ?? '';
      export const VANS = 'vans';
      //- http.ts
      import axios from 'axios';
      import { API_URL } from './config';
      export const client = axios.create({ baseURL: '/api' });
      async function send(path: string, options = {}) { return fetch(\`\${API_URL}/api\${path}\`, { method: 'GET', ...options }); }
      export const api = { get: (path: string) => send(path), remove: (path: string) => send(path, { method: 'DELETE' }) };
      //- a.ts
      import { api, client } from './http';
      import { VANS } from './config';
      export const a = () => client.get(VANS);
      export const b = (id) => api.get(\`/\${VANS}/\${id}\`);
      export const c = (id) => api.remove('/vans/' + id);
    `);
    expect(found).toEqual([`a.ts:3 → ${LIST}`, `a.ts:4 → ${SHOW}`, `a.ts:5 → ${DROP}`]);
  });

  it('in a function whose callers only give it an id', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      export const van = (id: string, url: string) => fetch(\`/api/vans/\${id}\`);
      export const other = (id, url) => van(id, url);
      export const mine = (url) => van('mine', url);
      const buildUrl = (path) => new URL(path, 'http://made.up').toString().replace('http://made.up', '');
      export const all = () => fetch(buildUrl('/api/vans'));
    `);
    expect(found).toEqual([`a.ts:1 → ${SHOW}`, `a.ts:3 → ${MINE}`, `a.ts:5 → ${LIST}`]);
  });

  it('by what its own class gives a base, and by the branches that its arguments take', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      import useSWR from 'swr';
      abstract class Resource {
        protected name: string;
        url(id = null) { let url = '/api/' + this.name; if (id !== null) { url += '/' + id; } return url; }
      }
      class Bays extends Resource { name = 'bays'; }
      class Vans extends Resource {
        constructor() { super(); this.name = 'vans'; }
        all() { return fetch(this.url()); }
        one(id) { return fetch(this.url(id)); }
      }
      export const mine = (on) => useSWR(on ? '/api/vans/mine' : null, load);
    `);
    expect(found).toEqual([`a.ts:9 → ${LIST}`, `a.ts:10 → ${SHOW}`, `a.ts:12 → ${MINE}`]);
  });

  it("from ky, Angular's client, axios's defaults and a generated client", async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      import ky from 'ky';
      import axios from 'axios';
      import { inject } from '@angular/core';
      import { HttpClient } from '@angular/common/http';
      import { Config } from './config';
      export const a = () => ky.create({ prefixUrl: '/api' }).get('vans');
      export class Old { constructor(private http: HttpClient) {} b(id) { return this.http.delete(\`/api/vans/\${id}\`); } }
      export class New {
        private http = inject(HttpClient);
        private resourceUrl = inject(Config).endpointFor('api/vans');
        c() { return this.http.get(this.resourceUrl); }
      }
      export const d = () => axios('/vans/mine');
      export const e = (options) => send({ method: 'GET', url: '/api/vans/{id}', ...options });
      //- config.ts
      export class Config { endpointFor(path: string) { return this.root + path; } root = ''; }
      //- main.ts
      import axios from 'axios';
      axios.defaults.baseURL = '/api';
    `);
    expect(found).toEqual([
      `a.ts:6 → ${LIST}`,
      `a.ts:7 → ${DROP}`,
      `a.ts:11 → ${LIST}`,
      `a.ts:13 → ${MINE}`,
      `a.ts:14 → ${SHOW}`,
    ]);
  });

  it('from Python, Go, Java and C#', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.py
      import httpx, os, requests
      BASE = os.environ["DEPOT"]
      def a(id): return requests.delete(f"{BASE}/api/vans/{id}")
      def b():
          with httpx.Client(base_url="http://localhost/api") as client:
              return client.get("/vans")
      def c(id): return requests.request("GET", BASE + "/api/vans/%d" % id)
      //- cli/go.mod
      module example.com/cli
      //- cli/b.go
      package main
      import ("fmt"; "net/http"; "net/url")
      type Client struct{ base string }
      func (c *Client) do(method, path string) { u, _ := url.Parse(c.base+path); http.NewRequestWithContext(nil, method, u.String(), nil) }
      func (c *Client) Drop(id int) { c.do(http.MethodDelete, fmt.Sprintf("/api/vans/%d", id)) }
      func (c *Client) List() { http.Get(c.base + "/api/vans") }
      //- C.java
      import org.springframework.web.client.*;
      class C {
        RestTemplate rest; RestClient client;
        void a() { rest.getForObject("http://localhost/api/vans/{id}", String.class, 1); }
        void b() { client.delete().uri("/api/vans/{id}", 1).retrieve(); }
      }
      @FeignClient(name = "depot", path = "/api") interface Depot { @GetMapping("/vans") void list(); }
      //- D.cs
      class D {
        HttpClient http;
        void A(int id) { http.DeleteAsync($"api/vans/{id}"); }
        void B() { http.GetFromJsonAsync<string>("/api/vans/mine"); }
      }
    `);
    expect(found).toEqual([
      `a.py:3 → ${DROP}`,
      `a.py:6 → ${LIST}`,
      `a.py:7 → ${SHOW}`,
      `b.go:5 → ${DROP}`,
      `b.go:6 → ${LIST}`,
      `C.java:4 → ${SHOW}`,
      `C.java:5 → ${DROP}`,
      `C.java:7 → ${LIST}`,
      `D.cs:3 → ${DROP}`,
      `D.cs:4 → ${MINE}`,
    ]);
  });

  it('by the name of its route, within the namespace that it gives', async () => {
    const found = await requestsIn(`
      //- urls.py
      from django.urls import include, path
      def a(): pass
      def b(): pass
      urlpatterns = [
          path("a/", include(([path("x/", a, name="detail")], "vans"))),
          path("b/", include(([path("x/", b, name="detail")], "bays"))),
      ]
      //- test_a.py
      from django.urls import reverse
      def test_a(client):
          client.get(reverse("bays:detail") + "?page=2")
          client.get(reverse("gone"))
    `);
    expect(found).toEqual(['test_a.py:3 → ANY /b/x', 'test_a.py:4 ✗ GET gone']);
  });
});

describe('a request is only possible', () => {
  it('when a part of its path, its method, its base or its callee is not known', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      import { mystery } from 'mystery';
      export const a = (kind) => fetch(\`/api/\${kind}\`);
      export const b = (id, options) => fetch(\`/api/vans/\${id}\`, options);
      export const c = () => fetch(\`\${process.env.ROOT}/vans/mine\`);
      export const d = () => mystery.get('/api/vans');
      export const link = '/api/vans/mine';
      export const e = (url) => fetch(url);
    `);
    expect(found).toEqual([
      `a.ts:2 ? ${LIST}`,
      `a.ts:3 ? ${DROP}`,
      `a.ts:3 ? ${SHOW}`,
      `a.ts:4 ? ${MINE}`,
      `a.ts:5 ? ${LIST}`,
      `a.ts:6 ? ${MINE}`,
    ]);
  });

  it('when it may name a route as well as fill a parameter, and a number does not take a word', async () => {
    const found = await requestsIn(`
      //- app.py
      from flask import Flask
      app = Flask(__name__)
      @app.get("/reports/<int:id>")
      def one(): pass
      @app.get("/reports/funnel")
      def funnel(): pass
      @app.get("/<path:rest>/<page>")
      def fallback(): pass
      //- a.ts
      export const a = (type) => fetch('/reports/' + type);
      export const b = (id) => fetch('/reports/' + id);
      export const c = () => fetch('/reports/goals');
    `);
    expect(found).toEqual([
      'a.ts:1 ? GET /reports/<int:id>',
      'a.ts:1 ? GET /reports/funnel',
      'a.ts:2 → GET /reports/<int:id>',
      'a.ts:3 ✗ GET /reports/goals',
    ]);
  });

  it('when a gateway or an interceptor may change its prefix, but not by a key of its body', async () => {
    const found = await requestsIn(`${SERVER}
      //- a.ts
      import axios from 'axios';
      export const a = () => axios.get('/api/depot/api/vans/mine');
      export const b = () => axios.get('/vans');
      export const c = () => axios.post('/api/docks', { baseURL: '/other' });
    `);
    expect(found).toEqual([`a.ts:2 ? ${MINE}`, `a.ts:3 ? ${LIST}`, 'a.ts:4 ✗ POST /api/docks']);
  });

  it('when two services have its route, or a server may mean the host of another', async () => {
    const found = await requestsIn(`${SERVER}
      //- server/out.go
      package main
      import "net/http"
      func out(other string) { http.Get(other + "/api/vans/mine") }
      //- b/main.py
      from flask import Flask
      app = Flask(__name__)
      @app.get("/api/vans")
      def vans(): pass
      //- a.ts
      export const a = () => fetch('/api/vans');
    `);
    expect(found).toEqual([`a.ts:1 ? ${LIST}`, `out.go:3 ? ${MINE}`]);
  });

  it('in a stand-in for the server, which is no route, and nor is a client with a callback', async () => {
    const found = await requestsIn(`${SERVER}
      //- mocks.ts
      import { http } from 'msw';
      export const handlers = [http.get('/api/vans', () => {})];
      //- a.ts
      export const a = () => $.get('/api/vans', () => {});
    `);
    expect(found).toEqual([`a.ts:1 → ${LIST}`, `mocks.ts:2 ? ${LIST}`]);
  });
});

it('options that are spread into themselves are read once', async () => {
  const found = await requestsIn(`${SERVER}
      //- a.ts
      let options = { cache: 'no-store' };
      options = { ...options, headers: {} };
      export const a = () => fetch('/api/vans', options);
    `);
  expect(found).toEqual([`a.ts:3 → ${LIST}`]);
});
