import { describe, expect, it } from 'vitest';
import { routesIn } from './support.ts';

describe('a route has its whole path', () => {
  it('in Express, through mounts, factories, loops and CommonJS', async () => {
    const found = await routesIn(`
      //- app.ts
      import express from 'express';
      import api from './api';
      import { makeBays, addDocks } from './more';
      const ROOT = '/api';
      const app = express();
      app.use(express.json());
      app.use(\`\${ROOT}/v1\`, api);
      app.use('/bays', makeBays());
      app.use(process.env.BASE_PATH + '/v1', api);
      app.use('/old', require('./old'));
      addDocks(app, '/docks');
      //- api.ts
      import { Router } from 'express';
      import { parcels } from './parcels';
      const api = Router();
      for (const [path, router] of [['/parcels', parcels]]) api.use(path, router);
      export default api;
      //- parcels.ts
      import { Router } from 'express';
      export const parcels = Router();
      function show() {}
      parcels.get('/:id', show);
      parcels.route('/').get(show).post(() => {});
      //- more.ts
      import express from 'express';
      function list() {}
      export function makeBays() { const router = express.Router(); router.get('/free', list); return router; }
      export function addDocks(app: express.Express, prefix: string) { app.put(prefix + '/:id', list); }
      //- old.js
      const router = require('express').Router();
      router.delete('/all', function drop() {});
      module.exports = router;
    `);
    expect(found).toEqual([
      'DELETE /old/all',
      'GET /api/v1/parcels → show',
      'GET /api/v1/parcels/:id → show',
      'GET /bays/free → list',
      'POST /api/v1/parcels',
      'PUT /docks/:id → list',
    ]);
  });

  it('in Fastify and Hono', async () => {
    const found = await routesIn(`
      //- a.ts
      import Fastify from 'fastify';
      import { Hono } from 'hono';
      import crates from './crates';
      const fastify = Fastify();
      fastify.register(crates, { prefix: '/crates' });
      const books = new Hono().get('/:id', () => {}).post('/', () => {});
      export const app = new Hono().basePath('/v2').route('/books', books);
      //- crates.ts
      import type { FastifyInstance } from 'fastify';
      function show() {}
      export default async function crates(app: FastifyInstance) {
        app.get('/:id', { schema: {} }, show);
        app.route({ method: ['PUT', 'PATCH'], url: '/:id', handler: show });
      }
    `);
    expect(found).toEqual([
      'GET /crates/:id → show',
      'GET /v2/books/:id',
      'PATCH /crates/:id → show',
      'POST /v2/books',
      'PUT /crates/:id → show',
    ]);
  });

  it('in NestJS, with the global prefix and versions', async () => {
    const found = await routesIn(`
      //- main.ts
      import { NestFactory } from '@nestjs/core';
      import { VersioningType } from '@nestjs/common';
      async function start() {
        const app = await NestFactory.create({});
        app.setGlobalPrefix('api', { exclude: ['health'] });
        app.enableVersioning({ type: VersioningType.URI });
      }
      //- orders.ts
      import { Controller, Get, Post, Version } from '@nestjs/common';
      @Controller({ path: 'orders', version: '1' })
      export class Orders {
        @Get([':id', 'by/:id']) find() {}
        @Version('2') @Post() create() {}
      }
      @Controller() export class Health { @Get('health') check() {} }
    `);
    expect(found).toEqual([
      'GET /api/v1/orders/:id → Orders.find',
      'GET /api/v1/orders/by/:id → Orders.find',
      'GET /health → Health.check',
      'POST /api/v2/orders → Orders.create',
    ]);
  });

  it('by its file in Next.js, SvelteKit and Nuxt, and not in a project that only has such folders', async () => {
    const found = await routesIn(`
      //- next/package.json
      { "dependencies": { "next": "15" } }
      //- next/app/(shop)/@modal/items/[id]/route.ts
      import { POST } from '../other';
      const handler = () => {};
      export { handler as GET };
      //- next/app/_parts/page.tsx
      export default function Private() {}
      //- next/pages/about/index.tsx
      export default function About() {}
      //- kit/src/routes/(app)/vans/[id]/+server.ts
      export const DELETE = () => {};
      //- kit/src/routes/login/+page.server.ts
      export function load() {}
      export const actions = {};
      //- nuxt/package.json
      { "dependencies": { "nuxt": "4" } }
      //- nuxt/server/api/bays/[id].put.ts
      const save = () => {};
      export default save;
      //- plain/package.json
      {}
      //- plain/server/routes/users.ts
      export default function users() {}
      //- plain/pages/home.tsx
      export default function Home() {}
    `);
    expect(found).toEqual([
      'DELETE /vans/[id] → DELETE',
      'GET /about → About',
      'GET /items/[id] → handler',
      'GET /login → load',
      'POST /login → actions',
      'PUT /api/bays/[id] → save',
    ]);
  });

  it('in tRPC', async () => {
    const found = await routesIn(`
      //- trpc.ts
      import { initTRPC } from '@trpc/server';
      const t = initTRPC.create();
      export const router = t.router;
      export const publicProcedure = t.procedure;
      //- parcels.ts
      import { router, publicProcedure } from './trpc';
      function drop() {}
      export const parcelRouter = router({
        byId: publicProcedure.input({}).query(() => 1),
        admin: { drop: publicProcedure.mutation(drop) },
      });
      //- root.ts
      import { router } from './trpc';
      import { parcelRouter } from './parcels';
      export const appRouter = router({ parcel: parcelRouter });
    `);
    expect(found).toEqual(['MUTATION parcel.admin.drop → drop', 'QUERY parcel.byId']);
  });

  it('in Flask and FastAPI', async () => {
    const found = await routesIn(`
      //- shop/__init__.py
      //- shop/main.py
      from fastapi import FastAPI
      from flask import Flask
      from shop import vans, pages
      from shop.config import settings
      api = FastAPI()
      api.include_router(vans.router, prefix=settings.ROOT)
      def create():
          app = Flask(__name__)
          app.register_blueprint(pages.help)
          app.register_blueprint(pages.admin, url_prefix="/staff")
          app.add_url_rule("/crates/<id>", view_func=pages.Crate.as_view("crate"))
      //- shop/config.py
      class Settings:
          ROOT: str = "/api"
      settings = Settings()
      //- shop/vans.py
      from fastapi import APIRouter
      router = APIRouter(prefix="/vans")
      @router.get("/{id}")
      def van(): pass
      //- shop/pages.py
      from flask import Blueprint
      from flask.views import MethodView
      help = Blueprint("help", __name__, url_prefix="/help")
      admin = Blueprint("admin", __name__, url_prefix="/admin")
      @help.route("/faq")
      def faq(): pass
      @admin.post("/users")
      def users(): pass
      class Crate(MethodView):
          def get(self): pass
          def delete(self): pass
    `);
    expect(found).toEqual([
      'DELETE /crates/<id> → Crate.delete',
      'GET /api/vans/{id} → van',
      'GET /crates/<id> → Crate.get',
      'GET /help/faq → faq',
      'POST /staff/users → users',
    ]);
  });

  it('in Django, with includes, classes and view sets', async () => {
    const found = await routesIn(`
      //- site/urls.py
      from django.contrib import admin
      from django.urls import include, path
      urlpatterns = [path("shop/", include("shop.urls")), path("admin/", admin.site.urls)]
      //- shop/__init__.py
      //- shop/urls.py
      from django.contrib.auth.decorators import login_required
      from django.urls import include, path, re_path
      from django.views.generic import TemplateView
      from rest_framework.routers import DefaultRouter
      from shop import views
      router = DefaultRouter()
      router.register("vans", views.VanViewSet)
      one = [path("edit/", login_required(views.edit))]
      urlpatterns = [
          path("<int:pk>/", include(one)),
          re_path(r"^list/$", views.Crates.as_view()),
          path("about/", TemplateView.as_view()),
      ]
      urlpatterns += [path("api/", include(router.urls))]
      //- shop/views.py
      from django.views.generic import ListView
      from rest_framework import viewsets
      from rest_framework.decorators import action
      def edit(request): pass
      class Crates(ListView):
          def post(self): pass
      class VanViewSet(viewsets.ReadOnlyModelViewSet):
          def list(self): pass
          @action(detail=True, methods=["post"])
          def wash(self): pass
    `);
    expect(found).toEqual([
      'ANY /shop/<int:pk>/edit → edit',
      'ANY /shop/about → library',
      'ANY /shop/list → Crates',
      'GET /shop/api/vans → VanViewSet.list',
      'GET /shop/api/vans/{pk} → VanViewSet',
      'POST /shop/api/vans/{pk}/wash → VanViewSet.wash',
      'POST /shop/list → Crates.post',
    ]);
  });

  it('in net/http, chi, gin and gorilla', async () => {
    const found = await routesIn(`
      //- go.mod
      module example.com/m
      //- main.go
      package main
      import ("net/http"; "github.com/go-chi/chi/v5"; "github.com/gin-gonic/gin"; "github.com/gorilla/mux")
      type files struct{}
      func (f *files) ServeHTTP() {}
      func show() {}
      func inner() http.Handler { m := http.NewServeMux(); m.HandleFunc("GET /bays/{id}", show); return m }
      func admin() chi.Router { r := chi.NewRouter(); r.Get("/users", show); return r }
      func main() {
        root := http.NewServeMux()
        root.Handle("/v1/", http.StripPrefix("/v1", inner()))
        root.Handle("/files/", &files{})
        r := chi.NewRouter()
        r.Mount("/admin", admin())
        g := gin.New()
        vans(g.Group("/fleet"))
        s := mux.NewRouter().PathPrefix("/old").Subrouter()
        docks := s.PathPrefix("/docks").Subrouter()
        docks.HandleFunc("", show).Methods("PUT", http.MethodPost)
      }
      //- vans.go
      package main
      import "github.com/gin-gonic/gin"
      func vans(group *gin.RouterGroup) { group.GET("vans", show) }
    `);
    expect(found).toEqual([
      'ANY /files → files.ServeHTTP',
      'GET /admin/users → show',
      'GET /fleet/vans → show',
      'GET /v1/bays/{id} → show',
      'POST /old/docks → show',
      'PUT /old/docks → show',
    ]);
  });

  it('in Spring, with constants and the context path, and not of a declared client', async () => {
    const found = await routesIn(`
      //- pom.xml
      <project/>
      //- src/main/resources/application.properties
      server.servlet.context-path=/depot
      //- src/main/java/a/Paths.java
      package a;
      class Paths { static final String API = "/api"; }
      //- src/main/java/a/Crates.java
      package a;
      import org.springframework.web.bind.annotation.*;
      @RestController("bean") @RequestMapping(Paths.API + "/crates")
      class Crates { @GetMapping({"", "/all"}) void list() {} }
      @FeignClient(name = "bays") interface Bays { @GetMapping("/bays") void list(); }
    `);
    expect(found).toEqual(['GET /depot/api/crates → Crates.list', 'GET /depot/api/crates/all → Crates.list']);
  });

  it('in Spring with Kotlin, through templates and keywords', async () => {
    const found = await routesIn(`
      //- build.gradle.kts
      plugins { kotlin("jvm") }
      //- src/main/kotlin/a/Crates.kt
      package a
      import org.springframework.web.bind.annotation.*
      const val API = "/api"
      @RestController @RequestMapping("$API/crates")
      class Crates(private val store: Any) {
        @GetMapping(value = ["", "/all"], produces = ["text/plain"]) fun list() = 1
        @PostMapping
        fun add(@RequestBody name: String = "") {}
      }
    `);
    expect(found).toEqual([
      'GET /api/crates → Crates.list',
      'GET /api/crates/all → Crates.list',
      'POST /api/crates → Crates.add',
    ]);
  });

  it('in ASP.NET, with the route of a base and groups', async () => {
    const found = await routesIn(`
      //- Api.cs
      [Route("api/[controller]")] abstract class Base {}
      class VansController : Base { [HttpGet("{id:int}")] public void Find() {} }
      class Program {
        static void Bays() {}
        static void Main() { var app = WebApplication.Create(); var group = app.MapGroup("/v2"); group.MapPost("/bays", Bays); }
      }
    `);
    expect(found).toEqual(['GET /api/Vans/{id:int} → VansController.Find', 'POST /v2/bays → Program.Bays']);
  });

  it('in axum and actix', async () => {
    const found = await routesIn(`
      //- Cargo.toml
      [package]
      name = "m"
      [dependencies]
      axum = "0.8"
      actix-web = "4"
      //- src/main.rs
      use axum::{Router, routing::get};
      use actix_web::{web, App};
      fn list() {}
      fn save() {}
      fn vans() -> Router { Router::new().route("/", get(list).post(save)) }
      fn main() {
          let app = Router::new().nest("/vans", vans());
          App::new().service(web::scope("/old").route("/bays", web::get().to(list)));
      }
    `);
    expect(found).toEqual(['GET /old/bays → list', 'GET /vans → list', 'POST /vans → save']);
  });

  it('when routers are mounted on each other', async () => {
    const found = await routesIn(`
      //- a.ts
      import { Router } from 'express';
      const a = Router(), b = Router();
      a.use('/b', b);
      b.use('/a', a);
      a.get('/x', () => {});
    `);
    expect(found).toEqual(['GET /a/x']);
  });
});
