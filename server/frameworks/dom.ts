import type { Framework } from './kit/framework.ts';

export const dom: Framework = {
  hooks: 'connectedCallback disconnectedCallback attributeChangedCallback',
  events: 'addEventListener',
};
