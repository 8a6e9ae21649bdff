import type { Framework } from './kit/framework.ts';

export const angular: Framework = {
  languages: 'typescript',
  packages: '@angular/common @angular/common/http',
  client: {
    hasVerbs: true,
    calls: { 'request HttpRequest': [0, 1], httpResource: [-1, 0] },
    takesFunctions: true,
    globals: '$http',
    isRelative: true,
  },
  transparent: 'signal computed inject',
  sketched: 'httpResource',
  computing: 'computed',

  hooks: 'ngOn* ngAfter* ngDoCheck ngDoBootstrap canActivate canActivateChild canDeactivate canMatch',
  annotations: 'HostListener',
  passive: 'Injectable Component Directive Pipe NgModule',
};
