import { expect, it } from 'vitest';
import { answerFor } from './support.ts';

/** Each of some sixty values is made of the one before it, twice. */
const doubling = (first, next) =>
  [`const v0 = ${first};`, ...Array.from({ length: 60 }, (_, at) => `const v${at + 1} = ${next(`v${at}`)};`)].join(
    '\n',
  );

it.each([
  ['lists', doubling("['/a']", (v) => `[${v}, ${v}]`), 'fetch(v60); app.get(v60, v60);'],
  ['texts', doubling("'/a'", (v) => `${v} + ${v}`), 'fetch(v60); app.get(v60, ok);'],
  ['choices', doubling("'/a'", (v) => `x ? ${v} + '/b' : ${v} + '/c'`), 'fetch(v60); app.get(v60, ok);'],
  ['records', doubling("{ a: '/a' }", (v) => `{ ...${v}, ...${v} }`), "fetch('/b', v60);"],
  ['wrappers', doubling('ok', (v) => `wrap(${v}, ${v})`), "app.get('/b', v60); app.use(v60);"],
  ['functions', doubling('(url) => fetch(url)', (v) => `(url) => [${v}(url + '/a'), ${v}(url + '/b')]`), "v60('/c');"],
  [
    'mounts',
    doubling("express.Router().get('/a', ok)", (v) => `express.Router().use('/b', ${v}).use('/c', ${v})`),
    'app.use(v60);',
  ],
])('%s that double with each line do not keep the other routes from being listed', async (_, values, uses) => {
  const { routes } = await answerFor(`//- a.ts
import express from 'express';
import { x, wrap } from 'x';
const app = express();
function ok() {}
${values}
${uses}
app.get('/fine', ok);
fetch('/fine');
`);
  expect(routes.find(({ label }) => label === 'GET /fine').callers).toHaveLength(1);
});

it('follows a record that is spread again and again only so far', async () => {
  const spreads = Array.from({ length: 6000 }, (_, at) => `const v${at + 1} = { ...v${at} };`).join('\n');
  const { routes } = await answerFor(`//- a.ts
import express from 'express';
const app = express();
const v0 = { url: '/deep' };
${spreads}
fetch(v6000.url);
app.get('/fine', () => {});
fetch('/fine');
`);
  expect(routes.find(({ label }) => label === 'GET /fine').callers).toHaveLength(1);
});
