import type { Framework } from './kit/framework.ts';

export const angular: Framework = {
  hooks: 'ngOn* ngAfter* ngDoCheck ngDoBootstrap canActivate canActivateChild canDeactivate canMatch',
  annotations: 'HostListener',
  passive: 'Injectable Component Directive Pipe NgModule',
};
