import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { declaredEntryPoints, entryNodes } from '../../server/queries/flows/entry-points.ts';
import { networkOf } from '../../server/queries/flows/network.ts';
import { load } from '../support/fixture.ts';
import { flowsIn, nameOf } from './support.ts';

function* entryPoints(graph) {
  const network = yield* networkOf(graph);
  return (yield* entryNodes(network, (rule) => rule !== 'test')).map((node) => network.id(node));
}

const entries = async (fixture, rules = entryPoints) =>
  [...finish(rules((await load(fixture)).graph))].map(nameOf).toSorted();

/** Each flow that a framework starts, as its triggers and its entry's name. */
async function triggers(fixture) {
  const flows = (await flowsIn(fixture)).filter((flow) => flow.rule === 'framework');
  return flows
    .flatMap(({ name, triggers }) => triggers.map((trigger) => (trigger === name ? name : `${trigger} → ${name}`)))
    .toSorted();
}

describe('entry points', () => {
  it('are what no other non-test function calls', async () => {
    const found = await entries(`
      //- a.ts
      export function top() { called(); second(); }
      function called() {}
      function aliased() {}
      const second = aliased;
      function recursive() { recursive(); }
      function atLoad() {}
      atLoad();
      export function tested() {}
      //- a.test.ts
      import { tested } from './a';
      function helper() { tested(); }
    `);
    expect(found).toEqual(['atLoad', 'recursive', 'tested', 'top']);
  });

  it('have a conventional name, at a word break, even when called', async () => {
    const yes =
      'componentDidMount handleClick handle_job handler lambda_handler main ngOnInit onClick on_message'.split(' ');
    const all = [...yes, 'once', 'online', 'handlers', 'handlebars', 'init', 'domain'];
    const fixture = `//- a.ts\n${all.map((name) => `function ${name}() {}`).join('\n')}\nfunction z() { ${all.join('();')}(); }`;
    expect(await entries(fixture, declaredEntryPoints)).toEqual(yes);
  });

  it('can be extended by the config', async () => {
    const found = await entries(
      `
      //- knockon.toml
      [flows]
      names = ["job*"]
      annotations = ["Nightly"]
      registrations = ["queue.consume"]
      //- a.ts
      import { Nightly, Memo, queue } from 'x';
      function jobOne() {}
      function consumer() {}
      class A { @Nightly() sweep() {} @Memo() cached() {} }
      queue.consume('mail', consumer);
    `,
      declaredEntryPoints,
    );
    expect(found).toEqual(['A.sweep', 'consumer', 'jobOne']);
  });
});

describe('inline callbacks', () => {
  it('become symbols only when registered, and stay tied to the code around them', async () => {
    const { graph } = await load(`
      //- a.ts
      import { app, cache } from 'x';
      export function mount() {
        app.get('/users/:id', () => work());
        ['a'].map(() => work());
        'a'.replace('/', () => work());
        cache.get('key', () => work());
      }
      function work() { return ''; }
      it('listens', () => { app.on('close', () => {}); });
    `);
    const handler = 'a.ts::mount.GET /users/:id::function';
    const functions = graph.symbolsIn('a.ts').filter(({ kind }) => kind === 'function');
    expect(functions.map(({ name }) => name).toSorted()).toEqual(['GET /users/:id', 'mount', 'work']);
    expect(graph.incoming(handler).map((edge) => [nameOf(edge.from), edge.kind])).toEqual([['mount', 'references']]);
    expect(graph.outgoing(handler).map((edge) => nameOf(edge.to))).toEqual(['work']);
  });
});

describe('frameworks', () => {
  it('Flask, FastAPI, Django and Click', async () => {
    const found = await triggers(`
      //- app.py
      import click
      from unittest import mock
      from django.urls import path
      from fastapi import APIRouter
      from flask import Flask
      app = Flask(__name__)
      router = APIRouter(prefix="/items")
      def work(): pass
      @app.route("/home")
      def home(): work()
      @app.route("/login", methods=["POST"])
      def login(): work()
      @router.get("/{id}")
      def item(): work()
      @click.command()
      def sync(): work()
      @mock.patch("os.getcwd")
      def patched(): work()
      def detail(request): work()
      urlpatterns = [path("polls/<int:id>/", detail, name="detail")]
    `);
    expect(found).toEqual([
      '@click.command → sync',
      'ANY /polls/<int:id> → detail',
      'GET /home → home',
      'GET /items/{id} → item',
      'POST /login → login',
    ]);
  });

  it('ASP.NET', async () => {
    const found = await triggers(`
      //- Users.cs
      [ApiController, Route("api/[controller]")]
      class UsersController {
        static void Work() {}
        [HttpGet("{id}")] public void Find() { Work(); }
        [HttpPost, Route("new")] public void Create() { Work(); }
        static void Map(WebApplication app) { app.MapGet("/ping", () => Work()); }
      }
    `);
    expect(found).toEqual(['GET /api/Users/{id} → Find', 'GET /ping', 'POST /api/Users/new → Create']);
  });

  it('NestJS and Angular', async () => {
    const found = await triggers(`
      //- a.ts
      import { Controller, Get, Post, Cron, HostListener } from 'x';
      function work() {}
      @Controller('users')
      export class Users {
        @Get(':id') find() { work(); }
        @Post() create() { this.find(); }
        @Cron('0 0 * * *') sweep() { work(); }
        @HostListener('click') clicked() { work(); }
      }
    `);
    expect(found).toEqual([
      '@Cron 0 0 * * * → sweep',
      '@HostListener click → clicked',
      'GET /users/:id → find',
      'POST /users → create',
    ]);
  });

  it('Express, Fastify, Hono, events and commands', async () => {
    const found = await triggers(`
      //- handlers.ts
      import { wrap } from 'x';
      export function work() {}
      export function list() { work(); }
      export function guard() { work(); }
      export const wrapped = wrap(async () => work());
      //- a.ts
      import { app, fastify, program, wrap, Hono } from 'x';
      import { guard, list, work, wrapped } from './handlers';
      app.get('/named', guard, list);
      app.post('/inline', guard, async () => work());
      app.put('/wrapped', wrap(async () => work()));
      app.patch('/variable', wrapped);
      app.route('/chain').get(list).delete(() => work());
      fastify.route({ method: 'PUT', url: '/literal', handler: async () => work() });
      fastify.route({ method: 'HEAD', url: '/literal', handler: list });
      fastify.get('/options', { handler() { work(); } });
      const api = new Hono().basePath('/api');
      api.get('/books', () => work());
      process.on('exit', () => work());
      program.command('serve <port>').option('-v').action(() => work());
    `);
    expect(found).toEqual([
      'DELETE /chain',
      'GET /api/books',
      'GET /chain → list',
      'GET /named → list',
      'GET /options',
      'HEAD /literal → list',
      'PATCH /variable → wrapped',
      'POST /inline',
      'PUT /literal',
      'PUT /wrapped',
      'command serve',
      'on exit',
    ]);
  });

  it('Next.js', async () => {
    const found = await triggers(`
      //- app/(shop)/items/[id]/route.ts
      export async function GET() { work(); }
      function work() {}
      //- app/page.tsx
      export default function Home() { return <Item />; }
      function Item() { return null; }
      //- pages/api/ping.ts
      export default function ping() { work(); }
      function work() {}
    `);
    expect(found).toEqual(['ANY /api/ping → ping', 'GET / → Home', 'GET /items/[id] → GET']);
  });

  it('net/http, chi, echo and cobra', async () => {
    const found = await triggers(`
      //- go.mod
      module example.com/m
      //- main.go
      package main
      import ("net/http"; "github.com/go-chi/chi/v5"; "github.com/labstack/echo/v4"; "github.com/spf13/cobra")
      type server struct{}
      func work() {}
      func (s *server) list() { work() }
      func (s *server) maker() func() { return func() { work() } }
      func plain() { work() }
      func guard() { work() }
      func migrate() { work() }
      var serve = &cobra.Command{Use: "serve [port]", Run: func() { work() }}
      var other = &cobra.Command{RunE: migrate, Use: "migrate"}
      func routes(s *server, r chi.Router, e *echo.Echo) {
        http.HandleFunc("POST /items/{id}", func() { work() })
        http.Handle("/plain", http.HandlerFunc(plain))
        r.Route("/users", func(r chi.Router) {
          r.Route("/{id}", func(r chi.Router) { r.Get("/", s.list) })
          r.Post("/", s.maker())
        })
        api := e.Group("/api")
        books := api.Group("/books", guard)
        books.PUT("", s.list, guard)
      }
    `);
    expect(found).toEqual([
      'ANY /plain → plain',
      'GET /users/{id} → list',
      'POST /items/{id}',
      'POST /users → maker',
      'PUT /api/books → list',
      'command migrate → migrate',
      'command serve',
    ]);
  });

  it('Spring', async () => {
    const found = await triggers(`
      //- Users.java
      @RestController @RequestMapping("/users")
      class Users {
        void work() {}
        @GetMapping("/{id}") void find() { work(); }
        @PostMapping void create() { work(); }
        @Scheduled(fixedRate = 5) void sweep() { work(); }
      }
    `);
    expect(found).toEqual(['@Scheduled → sweep', 'GET /users/{id} → find', 'POST /users → create']);
  });

  it('the verbs that an option lists', async () => {
    const found = await triggers(`
      //- Users.java
      class Users {
        void work() {}
        @RequestMapping(path = "/a", method = {RequestMethod.PUT, RequestMethod.PATCH}) void save() { work(); }
      }
      //- app.py
      def work(): pass
      @app.route("/b", methods=["POST"], options=None)
      def login(): work()
      //- src/lib.rs
      fn work() {}
      #[route("/c", method = "DELETE")]
      fn remove() { work() }
    `);
    expect(found).toEqual(['DELETE /c → remove', 'PATCH /a → save', 'POST /b → login', 'PUT /a → save']);
  });
});
