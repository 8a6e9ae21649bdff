import type { Framework } from './kit/framework.ts';

export const dom: Framework = {
  languages: 'typescript',
  client: {
    calls: { 'fetch EventSource WebSocket Request sendBeacon': [-1, 0], open: [0, 1] },
    globals: 'fetch EventSource WebSocket Request',
    isRelative: true,
  },
  sketched: 'fetch',
  clientNames: /api|client|http|request|agent|fetch|swr/i,

  hooks: 'connectedCallback disconnectedCallback attributeChangedCallback',
  events: 'addEventListener',
};
