// A small project for the property that an incremental update equals a clean build. The first text of each file is healthy.
export const project = {
  'typescript/package.json': ['{ "workspaces": ["packages/*"] }', '{}', '{ "workspaces": ['],
  'typescript/tsconfig.json': [
    '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    '{ "compilerOptions": { "paths": { "@/*": ["./packages/model/src/*"] } } }',
    '{ "extends": "./gone.json" }',
  ],
  'typescript/packages/model/package.json': [
    '{ "name": "model", "main": "dist/index.js" }',
    '{ "name": "model", "exports": "./dist/user.js" }',
    '{ "name": "other" }',
  ],
  'typescript/packages/model/src/user.ts': [
    `export interface User { kind: 'user'; email: string }\nexport interface Team { kind: 'team'; email: string; owner: User }`,
    `export interface User { kind: 'user'; mail: string }\nexport interface Team { kind: 'team'; owner: Team }`,
    `export type User = Omit<Team, 'owner'>;\nexport interface Team extends User { email: string; owner: User }`,
    `export * from './index';`,
  ],
  'typescript/packages/model/src/index.ts': [
    `export * from './user';\nexport { User as Account } from './user';`,
    `export { Team as User, Team, User as Account } from './user';`,
    `export * from './user';\nexport interface Account { email: number }`,
  ],
  'typescript/src/api.ts': [
    `import type { Team } from 'model';\nexport const api = { async load() { return [] as Team[]; } };`,
    `import type { User } from 'model';\nexport const api = { async load() { return [] as User[]; } };`,
    `import { owners } from './main';\nexport const api = { load: () => owners() };`,
    `export const client = {};`,
  ],
  'typescript/src/augment.ts': [
    `import 'model';\ndeclare module 'model' { interface User { role: string } }`,
    `export {};`,
    `export {};\ndeclare global { interface Window { role: string } }`,
  ],
  'typescript/src/legacy.js': [
    `/** @param {import('model').Account} account */\nexports.show = (account) => account.email;`,
    `function show(account) { return account.email; }\nmodule.exports = { show };`,
    `module.exports = function () {};`,
  ],
  'typescript/src/card.tsx': [
    `import { memo } from 'react';\nimport type { User } from 'model';\nexport default memo((props: Partial<User>) => <b>{props.email}{props.role}</b>);`,
    `export default function Card({ email }: { email: string }) { return window.role; }`,
  ],
  'typescript/src/main.tsx': [
    `import type { Team, User } from 'model';\nimport { api } from '@/api';\nimport Card from './card';\nimport { show } from './legacy';
export const owners = async () => (await api.load()).map(({ owner }) => owner);
export const view = (each: User | Team) => (each.kind === 'user' ? <Card email={each.email} /> : show({ email: each.owner.email }));
owners().then(([first]) => first.email);`,
    `import { api } from './api';\nexport const owners = () => api.load();\nowners().then((all) => all[0].email);`,
  ],
};
