import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { check, load, parseFixture } from '../../support/fixture.ts';
import { where } from '../../support/graph.ts';

const USER = `
    //- user.ts
    export interface User { «=email»email: string; friends: User[] }
    export class Users { me!: User }`;

describe('an Angular template', () => {
  it('binds members through blocks, directives, signals and `async`', () =>
    check(`${USER}
    //- list.ts
    import { Component, inject, signal } from '@angular/core';
    import { Observable } from 'rxjs';
    import { User, Users } from './user';
    @Component({ templateUrl: './list.html', host: { '(click)': '«pick»pick(users.me)', title: 'pick' } })
    export class List {
      users = inject(Users);
      all = signal<User[]>([]);
      later!: Observable<User>;
      «=name»name = '';
      «=pick»pick(user: User) { return user; }
    }
    //- list.html
    <p title="name {{ «name»name }}" (click)="«pick»pick(users.me).«email»email; this.«name»name = $event.email">name</p>
    <!-- {{ name }} -->
    @for (name of all(); track name.«email»email; let pick = $index) { {{ name.«email»email }} {{ pick }} }
    @empty { {{ «name»name }} }
    @if (later | async; as user) { {{ user.«email»email }} } @else if («name»name) { {{ user.email }} }
    @let first = all()[0];
    {«name»name, plural, =0 {{{ first?.friends?.[0].«email»email }}}} {{ \`name \${«name»name}\` }}
    <li *ngFor="let each of first.friends | slice:1; trackBy: «pick»pick; index as name">{{ each.«email»email + name }}</li>
    <b *ngIf="(later | async) as it; else none" [title]="it.«email»email"><input #name>{{ name.value }}</b>
    <ng-template #none let-pick>{{ pick.email }} {{ «name»name }}</ng-template>
    //- other/list.html
    <p [title]="name"></p>
    `));

  it('calls a signal that is declared as Angular does', () =>
    check(`${USER}
    //- page.ts
    import { Component } from '@angular/core';
    import { User } from './user';
    type Signal<T> = (() => T) & { brand: unknown };
    interface Writable<T> extends Signal<T> {}
    @Component({ template: '{{ user().«email»email }}' })
    class Page { user!: Writable<User> }
    `));

  const PARTS = `${USER}
    //- card.ts
    import { Component, Directive, Input, Output, Pipe, input, model, output } from '@angular/core';
    import { User } from './user';
    @Directive()
    class Base { @Input() «=size»size = 1 }
    @Component({ selector: 'app-card', template: '{{ «user»user().«email»email }}' })
    export class «=Card»Card extends Base {
      «=user»user = input.required<User>();
      «=open»open = model(false);
      @Output('picked') «=chosen»chosen;
      «=click»click() {}
    }
    @Directive({ selector: 'a[appTip]' })
    export class «=Tip»Tip { @Input() set «=tip»appTip(text: string) {} }
    @Pipe({ name: 'friend' })
    export class Friend { «=transform»transform(user: User) { return user.friends[0]; } }
    //- card.spec.ts
    import { Component, Input } from '@angular/core';
    @Component({ selector: 'app-card' })
    class «=Stub»Stub { @Input() user }
    //- page.ts
    import { Component } from '@angular/core';
    @Component({
      template: \`
        <a «tip»appTip="x" (click)="card.«click»click()">{{ (0 | friend).«email»email }}</a><b appTip></b>
        <app-card #card [«user»user]="0" «size»size="1" [(«open»open)]="x" (picked)="0" (click)="0" />\`,
    })
    class Page {}
    `;

  it('binds inputs, outputs and references, inline too', () => check(PARTS));

  it('uses the directives that it selects, its pipes, and outputs by their aliases', async () => {
    const { graph, id } = await load(PARTS);
    const places = (label) => graph.incoming(id(label)).map(({ file, start }) => where(file, start));
    expect(['Card', 'Stub', 'Tip', 'transform', 'chosen'].map(places)).toEqual([
      ['page.ts:5:6'],
      [],
      ['page.ts:4:8'],
      ['page.ts:4:50'],
      ['page.ts:5:55'],
    ]);
  });

  it.each([
    ['size = 1', 'width = 1', ['page.ts:5:32'], []],
    ['click()', 'click(how: string)', ['page.ts:4:33'], []],
    ["'picked'", "'taken'", [], ['page.ts:5:55']],
    ["'friend'", "'pal'", [], ['page.ts:4:50']],
  ])('after %s becomes %s, breaks %j and doubts %j', async (before, after, broken, possible) => {
    const answer = await diffOf(parseFixture(PARTS).files, { 'card.ts': [before, after] });
    expect(answer.broken.map(at)).toEqual(broken);
    expect(answer.possible.map(at)).toEqual(expect.arrayContaining(possible));
  });
});

it("does not take a template's own variable for the member that stood in its place", async () => {
  const files = {
    'a.ts': `import { Component } from '@angular/core';
export interface Option { value: string }
@Component({ templateUrl: './a.html' })
export class Filter { option!: Option }
`,
    'a.html': '<p>{{ option.value }}</p>\n',
  };
  const html = '<p *ngFor="let value of option.values">{{ value }}</p>\n';
  expect(
    (await diffOf(files, { 'a.ts': ['value: string', 'values: string[]; more: 1'], 'a.html': html })).broken,
  ).toEqual([]);
});
