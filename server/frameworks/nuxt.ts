import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';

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
  conventions: [
    {
      packages: 'nuxt',
      files: scripts(String.raw`app|error|router\.options|(pages|layouts|middleware|plugins|modules)/.+`),
      names: 'default',
    },
    { packages: 'nuxt nitropack nitro', files: scripts('(api|routes|middleware|plugins|tasks)/.+'), names: 'default' },
  ],
};
