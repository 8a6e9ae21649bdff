import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';
import { routeOfFile } from './kit/routes.ts';

const FETCHING = '$fetch ofetch useFetch useLazyFetch';
/** `pages/parcels/[id].vue` and `server/api/parcels/[id].get.ts` */
const PAGE = /(?:^|\/)pages\/(.+)\.vue$/;
const SERVER = /(?:^|\/)server\/(?:(api\/)|routes\/)(.+?)(?:\.(get|post|put|patch|delete|head|options))?\.[jt]s$/;

/** With its server, Nitro. */
export const nuxt: Framework = {
  exports: [
    {
      from: 'vue',
      names: `ref shallowRef customRef triggerRef computed reactive shallowReactive readonly shallowReadonly markRaw toRaw
        toRef toRefs toValue unref isRef isReactive isReadonly isProxy watch watchEffect watchPostEffect watchSyncEffect
        effectScope getCurrentScope getCurrentInstance onScopeDispose nextTick provide inject h resolveComponent
        defineComponent defineAsyncComponent onMounted onUnmounted onUpdated onActivated onDeactivated onBeforeMount
        onBeforeUnmount onBeforeUpdate onErrorCaptured onServerPrefetch useAttrs useSlots useId useModel useTemplateRef
        Ref ComputedRef WritableComputedRef MaybeRef MaybeRefOrGetter InjectionKey PropType VNode Component`,
    },
    { from: 'pinia', names: 'defineStore storeToRefs acceptHMRUpdate' },
    {
      from: 'nuxt/app',
      names: `useState useCookie useAsyncData useLazyAsyncData useFetch useLazyFetch useNuxtApp useNuxtData useRoute useRouter
        useRuntimeConfig useAppConfig useError useHead useSeoMeta useRequestEvent useRequestHeaders useRequestURL
        navigateTo abortNavigation createError showError clearError callOnce onNuxtReady refreshNuxtData reloadNuxtApp
        onBeforeRouteLeave onBeforeRouteUpdate defineNuxtPlugin defineNuxtComponent defineNuxtRouteMiddleware`,
    },
    {
      from: 'h3',
      names: `defineEventHandler eventHandler getQuery getValidatedQuery readBody readValidatedBody getRouterParam
        getRouterParams getHeader setHeader getCookie setCookie deleteCookie sendRedirect setResponseStatus`,
    },
  ],
  languages: 'typescript',
  client: {
    calls: { [FETCHING]: [-1, 0] },
    globals: FETCHING,
    bases: 'baseURL',
    takesFunctions: true,
    isRelative: true,
  },
  sketched: FETCHING,
  fileRoutes(path, uses) {
    const [, page] = PAGE.exec(path) ?? [];
    const [, api = '', own, verb] = SERVER.exec(path) ?? [];
    if ((page ?? own) === undefined || !['nuxt', 'nitropack', 'nitro'].some(uses)) return undefined;
    const route = {
      name: page ? 'GET' : (verb?.toUpperCase() ?? 'ANY'),
      argument: routeOfFile(page?.replaceAll(/(?<![^/])_(\w+)/g, '[$1]') ?? api + own),
    };
    return (name) => (name === 'default' ? route : undefined);
  },

  conventions: [
    {
      packages: 'nuxt',
      files: scripts(String.raw`app|error|router\.options|(pages|layouts|middleware|plugins|modules)/.+`),
      names: 'default',
    },
    { packages: 'nuxt nitropack nitro', files: scripts('(api|routes|middleware|plugins|tasks)/.+'), names: 'default' },
  ],
};
