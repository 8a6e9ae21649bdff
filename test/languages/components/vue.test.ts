// What Vue, Pinia and Nuxt add to a component's script and template.
import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { check, parseFixture } from '../../support/fixture.ts';
import { dump, edit, graphOf, where } from '../../support/graph.ts';

const USER = `
    //- user.ts
    export interface User { «=email»email: string }
    export const me: User = { «email»email: '' };`;

describe('Vue', () => {
  it('binds dynamic arguments, and the expressions in a style', () =>
    check(`${USER}
    //- Card.vue
    <script setup lang="ts">
    import { me } from './user';
    const «=tint»tint = 'red';
    </script>
    <template><p :[«tint»tint]="1" @[me.«email»email]="1" /></template>
    <style>
    /* v-bind(tint) */
    .tint { color: v-bind(«tint»tint); top: v-bind('me.«email»email'); left: calc(v-bind("«tint»tint + 1") * 2) }
    </style>
    `));

  const EVENTS = `
    //- Row.vue
    <script setup lang="ts">
    const emit = defineEmits<{ «=pick»pickRow: [id: number]; '«=update»update:size': [] }>();
    emit('«update»update:size');
    </script>
    <template><li @click="$emit('«pick»pickRow', 1)" /></template>
    //- Old.vue
    <script setup lang="ts">
    interface Events { (event: '«=open»open' | 'close', id: number): void }
    const send = defineEmits<Events>();
    send('«open»open', 1);
    </script>
    //- Plain.vue
    <script setup>defineEmits(['«=done»all-done']);</script>
    //- Table.vue
    <script setup lang="ts">
    import Old from './Old.vue';
    import Plain from './Plain.vue';
    import Row from './Row.vue';
    </script>
    <template>
      <Row @«pick»pick-row.once="1" v-on:«update»update:size="1" @open="1" /><Old @«open»open="1" /><p @open="1" />
      <Plain @«done»allDone="1" />
    </template>
    `;

  it('binds the events that are emitted and listened to, however they are declared', () =>
    check(EVENTS.replace('$emit', '«?»$emit')));

  it.each([
    ['Row.vue', /pickRow/g, 'Table.vue:7:9'],
    ['Old.vue', /open/g, 'Table.vue:7:66'],
  ])('breaks the listener of an event that %s renames', async (path, name, place) => {
    const { broken } = await diffOf(parseFixture(EVENTS).files, { [path]: [name, 'other'] });
    expect(broken.map(at)).toEqual([place]);
  });

  it('binds what a template ref holds', () =>
    check(`${USER}
    //- Sheet.vue
    <script setup lang="ts">
    import { ref } from 'vue';
    import { me } from './user';
    const owner = ref(me);
    defineExpose({ «=slide»slide() {}, owner });
    </script>
    //- Host.vue
    <script setup lang="ts">
    import { ref, useTemplateRef } from 'vue';
    import Sheet from './Sheet.vue';
    const first = useTemplateRef('panel');
    const second = ref(null);
    const third = ref<InstanceType<typeof Sheet>>();
    first.value?.«slide»slide();
    second.value.owner.«email»email;
    third.value.«slide»slide(third.value.$el);
    </script>
    <template><Sheet ref="panel" /><Sheet ref="second" />{{ first.«slide»slide() }}</template>
    `));
});

it("binds the members of Pinia's stores", () =>
  check(`${USER}
    //- stores.ts
    import { defineStore, storeToRefs } from 'pinia';
    import { ref } from 'vue';
    import { me } from './user';
    export const useCart = defineStore('cart', {
      state: () => ({ «=owner»owner: me }),
      getters: { «=buyer»buyer: (state) => state.«owner»owner },
      actions: { «=clear»clear() { this.«owner»owner.«email»email; this.«buyer»buyer; } },
    });
    export const useSession = defineStore('session', () => ({ «=user»user: ref(me) }));
    useCart().«clear»clear();
    useCart().«buyer»buyer.«email»email;
    useSession().«user»user.«email»email;
    storeToRefs(useCart()).«owner»owner.value.«email»email;
  `));

describe('Nuxt', () => {
  const APP = `${USER}
    //- nuxt.config.ts
    export default { modules: ['@pinia/nuxt'], imports: { dirs: ['./composables/deep'] } };
    //- app/composables/session.ts
    import { me } from '../../user';
    export const «=current»current = ref(me);
    export function «=title»title() {}
    //- app/composables/deep/more.ts
    export type «=Id»Id = string;
    //- app/composables/other/hidden.ts
    export const hidden = 1;
    //- app/utils/to-price.ts
    export «=price»default function () {}
    //- app/stores/cart.ts
    export const useCart = defineStore('cart', () => ({ «=total»total: 1 }));
    //- layers/shop/nuxt.config.ts
    export default {};
    //- layers/shop/utils/index.ts
    export * from './money/round';
    //- layers/shop/utils/money/round.ts
    export const «=round»round = () => «current»current;
    //- server/utils/db.ts
    export const «=db»db = 1;
    //- server/api/a.ts
    export default defineEventHandler(() => [«db»db, «?»current]);
    //- app/pages/index.vue
    <script setup lang="ts">
    defineProps<{ title: «Id»Id }>();
    «current»current.value.«email»email;
    [«price»toPrice(), «round»round(), «title»title(), «?»hidden, «?»db, useCart().«total»total];
    </script>
    <template>{{ «current»current.«email»email }} {{ title }}</template>
    `;

  it('imports the exports of its folders, for the side that they are on', () => check(APP));

  it('has components in tags, in `#components` and by `resolveComponent`, and not in scripts', async () => {
    const graph = await graphOf({
      'nuxt.config.ts': 'export default {}',
      'components/Map.vue': '',
      'a.ts': "import { Map as Chart } from '#components';\nChart;",
      'b.vue': "<script setup>\nnew Map();\nresolveComponent('map');\n</script>\n<template><Map /></template>",
    });
    const lines = graph.incoming('components/Map.vue::default::function').map(({ file, start }) => where(file, start));
    expect(lines).toEqual(['a.ts:1:10', 'a.ts:1:17', 'a.ts:2:1', 'b.vue:3:19', 'b.vue:5:12']);
  });

  it('imports nothing without its config', async () => {
    const graph = await graphOf({ 'utils/a.ts': 'export const a = 1', 'b.ts': 'export const b = a' });
    expect(graph.edgesIn('b.ts')).toEqual([]);
  });

  const tagged = async (config, path, tag) => {
    const graph = await graphOf({
      'nuxt.config.ts': `export default defineNuxtConfig({ ${config} })`,
      [path]: path.endsWith('.vue') ? '<template><p /></template>' : 'export default function () {}',
      'app.vue': `<template><${tag} /></template>`,
    });
    return graph.edgesIn('app.vue').some(({ to }) => to.startsWith(`${path}::`));
  };

  it.each([
    ['', 'components/form/Field.vue', 'FormField', true],
    ['', 'components/form/Field.vue', 'Field', false],
    ['', 'components/form/Field.vue', 'lazy-form-field', true],
    ['', 'app/components/base/form-row/FormRowLabel.client.vue', 'BaseFormRowLabel', true],
    ['', 'components/user-card/index.vue', 'UserCard', true],
    ['', 'components/global/Logo.tsx', 'Logo', true],
    ['', 'components/(shop)/Cart.vue', 'Cart', true],
    ["components: [{ path: '~/components', pathPrefix: false }]", 'components/form/Field.vue', 'Field', true],
    ["components: [{ path: '~/ui', prefix: 'Ui' }]", 'ui/Field.vue', 'UiField', true],
    ['components: folders', 'components/Field.vue', 'Field', false],
    ["srcDir: 'src'", 'src/components/Field.vue', 'Field', true],
  ])('with { %s }, %s is <%s>: %s', async (config, path, tag, isBound) =>
    expect(await tagged(config, path, tag)).toBe(isBound),
  );

  it('follows each file that comes and goes as a clean build does', async () => {
    const files = {
      ...parseFixture(APP).files,
      'app/components/a/B.vue': '',
      'app/app.vue': '<template><AB /></template>',
    };
    const whole = await graphOf(files);
    for (const path of Object.keys(files)) {
      const { graph } = await edit(whole, { [path]: undefined });
      expect(dump(graph), path).toEqual(dump(await graphOf({ ...files, [path]: undefined })));
      expect(dump((await edit(graph, { [path]: files[path] })).graph), path).toEqual(dump(whole));
    }
  });
});
