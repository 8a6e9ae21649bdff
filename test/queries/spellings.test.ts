// In each fixture, `«?reason»` marks every place that is possible for `x`. Any other spelling has to be ruled out.
import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { usages } from '../../server/queries/impact.ts';
import { graphOf } from '../support/graph.ts';
import { project } from './support.ts';

async function expectPossible(fixture) {
  const p = await project(fixture);
  const { possible, complete } = p.usages('x');
  const wanted = p.markers.filter(({ label }) => label.startsWith('?')).map(({ label }) => label);
  expect(p.labels(possible).toSorted()).toEqual(wanted.toSorted());
  expect(p.labels(possible)).toEqual(possible.map(({ reason }) => `?${reason}`));
  expect(complete).toBe(wanted.length === 0);
  return possible;
}

describe('a spelling is possible', () => {
  it.each(
    Object.entries({
      "in Django's templates, lookups and lists of fields": `
        //- shop/models.py
        from django.db import models
        class Order(models.Model):
            «=x»tracking_code = models.CharField()
        //- shop/views.py
        from shop.models import Order
        FIELDS = ["«?in a string»tracking_code"]
        def find(q): return q.filter(«?used as a key»tracking_code__startswith="a")
        //- shop/templates/order.html
        <p class="tracking_code">The tracking_code is {{ order.«?in a template»tracking_code }}</p>`,
      'as a dotted path in settings': `
        //- shop/jobs.py
        def «=x»run(): pass
        //- deploy.yaml
        task: shop.jobs.«?dotted path»run
        other: billing.tasks.run`,
      'in a row of SQL that also names its type': `
        //- MailJob.java
        public class MailJob { public void «=x»run() { } }
        //- seed.sql
        -- The job's row: ('mailJob', 'run')
        INSERT INTO jobs VALUES (1, 'mailJob', 'It\\'s late; send', '«?in a string»run'), (2, 'otherJob', 'run'), (3, 'run');
        INSERT INTO jobs VALUES (4,
          '«?in a string»run',
          'MailJob');
        INSERT INTO calls VALUES ('mailJob.«?dotted path»run(2)'), ('otherJob.run');`,
      'as a dotted path in a row of SQL': `
        //- shop/jobs.py
        def «=x»run(): pass
        //- seed.sql
        INSERT INTO tasks (run) VALUES ('shop.jobs.«?dotted path»run', 'run'), ('billing.tasks.run', 'nightlyJob');`,
      "as a Java getter's property, and in Scala": `
        //- Pet.java
        public class Pet { public String «=x»getNick() { return ""; } }
        //- pet.html
        <td th:text="\${pet.«?in a template»nick}"></td>
        //- Show.scala
        // getNick is old
        def show(p: Pet) = p.«?in a language that is not read»getNick()`,
      "in Razor's bound attributes": `
        //- Pantry.cs
        public class Pantry { public void «=x»Restock() { } }
        //- Stock.razor
        <button @onclick="() => Shelf.«?in a template»Restock()">Restock</button>`,
      'as the path of a default export': `
        //- src/crunch.worker.ts
        export default function «=x»crunch() {}
        //- src/main.ts
        new Worker('«?path of its file»./crunch.worker.ts'); new Worker('./other/crunch.worker.ts');`,
      'as a key of an interface where such a value is in hand': `
        //- user.ts
        export interface User { «=x»emailAddress: string }
        //- table.ts
        import { column } from 'grid';
        import type { User } from './user';
        export const cell = (u: User) => column(u, '«?in a string»emailAddress');
        //- migrate.ts
        import { table } from 'sql';
        export const up = () => table.addColumn('emailAddress');`,
    }),
  )('%s', async (_, fixture) => {
    expect(await expectPossible(fixture)).not.toEqual([]);
  });

  it('likeliest first', async () => {
    const p = await project(`
      //- z.py
      class Job:
          def «=x»run(self): pass
      def start(job): job.«near»run()
      //- a.py
      def other(thing): thing.«far»run()
    `);
    expect(p.labels(p.usages('x').possible)).toEqual(['near', 'far']);
  });
});

describe('a spelling is ruled out', () => {
  it.each(
    Object.entries({
      'in comments, sentences, prose, translations and lock files': `
        //- a.ts
        export function «=x»sendInvoice() { log('sendInvoice'); }
        // sendInvoice
        export const hint = 'call sendInvoice first';
        //- README.md
        sendInvoice
        //- locales/de.json
        { "a": "sendInvoice" }
        //- yarn.lock
        sendInvoice`,
      'in a language with no way to the target': `
        //- a.py
        def «=x»send_invoice(): pass
        //- b.scala
        def f() = send_invoice()
        //- c.js
        thing.send_invoice();`,
      'where a Go name is not exported': `
        //- go.mod
        module m
        //- a/a.go
        package a
        type T struct { «=x»unitPrice int }
        //- page.gohtml
        {{ .unitPrice }}`,
      "as a member of a value, or in another C file's macro": `
        //- a.c
        static void «=x»on_close(void) {}
        //- b.h
        #define CLOSE(h) on_close((h)->on_close)
        //- b.c
        #include "b.h"
        void f(struct unknown *h) { h->on_close(); CLOSE(h); }`,
      'in typed code that cannot have the value': `
        //- package.json
        { "dependencies": { "http-kit": "1" } }
        //- order.ts
        export interface Order { «=x»status: string }
        export function count(): number { const o: Order = { status: '' }; return o.status.length; }
        //- fetch.ts
        import { get } from 'http-kit';
        import { count } from './order';
        export const ok = () => get(count()).status;`,
      "as a template's tag, or as a keyword where the only base is object": `
        //- cache.py
        import logging
        class Cache(object):
            def «=x»set(self): pass
        logging.basicConfig(set=1)
        //- templates/page.html
        {% set title = 1 %}{%- set size = 2 %}`,
      'as a value that is compared': `
        //- a.ts
        export class Result { «=x»error = '' }
        export const failed = (state: string) => state === 'error';`,
    }),
  )('%s', async (_, fixture) => {
    expect(await expectPossible(fixture)).toEqual([]);
  });

  it('as a tag that a local shadows, since that is a consumer', async () => {
    const p = await project(`
      //- a.c
      struct «=x»job { int id; };
      void f(int *id) { struct «a»job *job = container_of(id, struct «b»job, id); }
    `);
    expect(p.labels(p.usages('x').consumers)).toEqual(['a', 'b']);
  });
});

it('a file whose lines end in a lone carriage return gives the same answer', async () => {
  const text = '# A comment.\nclass A:\n    size = 1\nNAMES = ["size"]\ndef f(a: A): return a.size\n';
  const graph = await graphOf({ 'a.py': text.replaceAll('\n', '\r') });
  expect(finish(usages(graph, graph.symbolsNamed('size')[0]))).toMatchObject({
    consumers: [{ line: 5, column: 23 }],
    possible: [{ line: 4, column: 11 }],
  });
});
