import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/scheduler/task.ts';
import { usages } from '../../../server/queries/impact.ts';
import { resolveTarget } from '../../../server/queries/target.ts';
import { check } from '../../support/fixture.ts';
import { graphOf } from '../../support/graph.ts';

const USER = `
    //- user.ts
    export interface «=User»User { «=email»email: string; «=posts»posts: { title: string }[] }
    export function «=format»format(text: string) { return text; }`;

const callers = (graph, file) => graph.incoming(`${file}::default::function`).filter(({ kind }) => kind === 'calls');

describe('Vue', () => {
  it('binds script setup, props, refs, loops and components in the template', async () => {
    const { graph } = await check(`${USER}
    //- UserCard.vue
    <template>
      <p :title="«format»format(«user»user.«email»email)" v-if="«big»showBig">{{ «user»user.«email»email }} user.email</p>
    </template>
    <script setup lang="ts">
    import { «format»format, type «User»User } from './user';
    interface Props { «=user»user: «User»User; «=big»showBig?: boolean }
    defineProps<Props>();
    </script>
    <style>p { color: red } /* {{ format }} */</style>
    //- List.vue
    <script setup lang="ts">
    import { computed, ref } from 'vue';
    import UserCard from './UserCard.vue';
    import type { «User»User } from './user';
    const «=users»users = ref<«User»User[]>([]);
    const first = computed(() => «users»users.value[0]);
    function «=pick»pick(email: string) {}
    </script>
    <template>
      <!-- <UserCard :user="users" /> -->
      <ul><li v-for="(item, format) in «users»users" :key="item.«email»email" @click="«pick»pick(item.«email»email); format++">
        <user-card :«user»user="item" «big»show-big="yes"></user-card><br>
      </ul>
      {{ first.«posts»posts }} {{ «?»item.«?»email }}
      <«?»Table #row="{ «?»pick }">{{ pick }}</«?»Table>
    </template>
    `);
    expect(callers(graph, 'UserCard.vue').map(({ from, name }) => [from, name])).toEqual([
      ['List.vue::default::function', 'user-card'],
    ]);
  });

  it('credits the template of an options component to it', async () => {
    const { graph, id } = await check(
      `${USER}
    //- Old.vue
    <template><b @click="«save»save">{{ «format»format('x') }}</b></template>
    <script>
    import { «format»format } from './user';
    export default { methods: { «=save»save() {} } };
    </script>
    `.replace(/«=(User|email|posts)»/g, ''),
    );
    expect(graph.incoming(id('save'))[0].from).toBe('Old.vue::default::constant');
  });

  it('reports a template in another language as unread', async () => {
    const graph = await graphOf({ 'a.vue': '<template lang="pug">\np {{ a }}\n</template>' });
    expect(graph.file('a.vue').facts.damage).toHaveLength(1);
  });
});

describe('Svelte', () => {
  it('binds blocks, directives, stores and both kinds of props', async () => {
    const { graph } = await check(`${USER}
    //- stores.ts
    import { writable } from 'svelte/store';
    import type { «User»User } from './user';
    export const «=me»me = writable<«User»User>();
    export async function load(): Promise<«User»User> {}
    export function «=tip»tip(node) {}
    //- Old.svelte
    <script lang="ts">export let «=label»label = '';</script>
    <i title="it's {«label»label}">{«label»label}</i>
    //- Card.svelte
    <script lang="ts">
      import type { «User»User } from './user';
      interface Props { «=owner»owner: «User»User }
      let { «owner»owner: who }: Props = $props();
    </script>
    {who.«email»email}
    //- App.svelte
    <script lang="ts">
      import Card from './Card.svelte';
      import Old from './Old.svelte';
      import { «me»me, load, «tip»tip } from './stores';
      import { «format»format } from './user';
    </script>
    {#if «me»$me.«email»email}<Card «owner»owner={«me»$me} />{:else}<Old «label»label="x" />{/if}
    {#each [«me»$me] as { «posts»posts }, format (format)}{@const n = posts.length}<p use:«tip»tip>{n}</p>{/each}
    {#await load() then user}{«format»format(user.«email»email)}{/await}
    `);
    expect(callers(graph, 'Card.svelte')).toHaveLength(1);
  });
});

describe('Astro', () => {
  it('binds front matter, props and markup nested in expressions', async () => {
    const { graph } = await check(`${USER}
    //- Card.astro
    ---
    import { «format»format, type «User»User } from './user';
    interface Props { «=user»user: «User»User }
    const { «user»user } = Astro.props;
    ---
    <p>It's {«format»format(user.«email»email)}</p>
    //- index.astro
    ---
    import Card from './Card.astro';
    import type { «User»User } from './user';
    const users: «User»User[] = [];
    ---
    {users.map((each) => <Card «user»user={each}>it's {each.«posts»posts}</Card>)}
    <Card «user»user={users[0]} />
    `);
    expect(callers(graph, 'Card.astro')).toHaveLength(2);
  });
});

describe('a component', () => {
  const FILES = {
    'jsconfig.json': '{ "extends": "./.svelte-kit/tsconfig.json" }',
    'src/lib/Card.svelte': '<p />',
    'src/a.svelte':
      "<script>import Card from '$lib/Card.svelte'; import Tile from './lib/Card.svelte';</script>\n<Card /><Tile />",
    'src/global.svelte': '<Card />',
  };

  it.each(['Card', 'src/lib/Card.svelte'])('is the target %s, and goes by the name of its file', async (target) => {
    const graph = await graphOf(FILES);
    const { consumers, possible, blindSpots } = finish(usages(graph, finish(resolveTarget(graph, { target }))));
    const calls = consumers.filter(({ kind }) => kind === 'calls');
    expect(calls.map(({ name, renamed }) => [name, renamed])).toEqual([
      ['Tile', true],
      ['Card', false],
    ]);
    expect([possible.map(({ file }) => file), blindSpots]).toEqual([['src/global.svelte'], []]);
  });
});

it.each(['vue', 'svelte', 'astro'])('reads any prefix of a .%s file, with every site inside it', async (extension) => {
  const text = `<script>let a = 1;</script><template><A-b :x="a" {a} y='{a}' v-for="i in a">{{ a }}{#if a}{/if}</A-b></template>`;
  for (let length = 0; length <= text.length; length++) {
    const { facts } = (await graphOf({ [`a.${extension}`]: text.slice(0, length) })).file(`a.${extension}`);
    const ends = Array.from({ length: facts.siteCount }, (_, index) => facts.site(index).end);
    expect(Math.max(0, ...ends)).toBeLessThanOrEqual(length);
  }
});
