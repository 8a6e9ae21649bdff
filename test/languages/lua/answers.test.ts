import { describe, expect, it } from 'vitest';
import { usages } from '../../../server/queries/impact.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { at, auditOf, diffOf } from '../../gates/support.ts';
import { graphOf } from '../../support/graph.ts';

const CART = `local M = {}
M.limit = 3
---@param item string
function M.add(item)
  print('added')
end
function M.size() return 0 end
return M
`;

describe('usages', () => {
  const answerFor = async (files, id = 'lua/cart.lua::M.size::method') => {
    const graph = await graphOf({ 'lua/cart.lua': CART, ...files });
    const { complete, consumers, possible } = finish(usages(graph, graph.symbol(id)));
    return { complete, consumers: consumers.map(at), possible: possible.map(at) };
  };

  it('follows a function that another module passes on by a new name', async () => {
    const answer = await answerFor({
      'lua/shop.lua': "local cart = require('cart')\nreturn { count = cart.size }\n",
      'main.lua': "require('shop').count()\n",
    });
    expect(answer).toMatchObject({ complete: true, possible: [] });
    expect(answer.consumers.toSorted()).toEqual(['lua/shop.lua:2:23', 'main.lua:1:17']);
  });

  it.each([
    ['an unknown receiver', 'return function(cart) cart.size() end'],
    ['a computed name', "local cart = require('cart')\nreturn function(name) cart[name]() end"],
    ['a loop over the module', "for _, f in pairs(require('cart')) do f() end"],
    ['a computed module', "return function(name) require('x' .. name).size() end"],
    ['a mapping', `vim.keymap.set('n', 'x', "<cmd>lua require('cart').size()<cr>")`],
    ['a stub', "return function(stub) stub(require('cart'), 'size') end"],
  ])('is not complete beside %s', async (_, text) => {
    const { complete, possible } = await answerFor({ 'main.lua': text });
    expect([complete, possible.length > 0]).toEqual([false, true]);
  });

  it('counts the readers of an annotated type as those of a table that is given for it', async () => {
    const text = `---@class Options
---@field width number

---@param options Options
local function draw(options) return options.width end
local wide = { width = 1 }
draw(wide)
`;
    const { consumers } = await answerFor({ 'a.lua': text }, 'a.lua::wide.width::field');
    expect(consumers).toContain('a.lua:5:45');
  });

  it('lists the readers of what is put in a table that is not known as possible', async () => {
    const files = {
      'a.lua': 'function fill(opts) opts.cwd = 1 end\n',
      'b.lua': 'return function(o) return o.cwd end\n',
    };
    const { complete, possible } = await answerFor(files, 'a.lua::opts.cwd::field');
    expect([complete, possible]).toEqual([false, expect.arrayContaining(['b.lua:1:29'])]);
  });

  it('is not complete for a module that a computed name may load', async () => {
    const files = {
      'lua/shop/task.lua': 'return function() end\n',
      'main.lua': "return function(name) return require('shop.' .. name) end\n",
    };
    expect(await answerFor(files, 'lua/shop/task.lua::default::function')).toMatchObject({
      complete: false,
      possible: ['main.lua:1:38'],
    });
  });

  it('is not complete for a metamethod', async () => {
    const text = 'local V = {}\nfunction V.__add(a, b) end\nfunction make() return setmetatable({}, V) end\n';
    expect(await answerFor({ 'v.lua': text }, 'v.lua::V.__add::method')).toMatchObject({ complete: false });
  });
});

describe('diff', () => {
  const files = {
    'lua/cart.lua': CART,
    'main.lua': "local cart = require('cart')\ncart.add(cart.limit)\ncart.size()\n",
  };

  it.each([
    ['a renamed function', 'size', 'count', ['main.lua:3:6 renamed']],
    ['a removed field', 'M.limit = 3', '', ['main.lua:2:15 removed']],
    [
      'a new required parameter',
      'function M.add(item',
      '---@param n number\nfunction M.add(item, n',
      ['main.lua:2:6 arity'],
    ],
    ['a new optional parameter', 'function M.add(item', '---@param n? number\nfunction M.add(item, n', []],
    ['a function that now takes self', 'M.size', 'M:size', ['main.lua:3:6 arity']],
  ])('finds what is broken by %s', async (_, from, to, expected) => {
    const { broken } = await diffOf(files, { 'lua/cart.lua': [from, to] });
    expect(broken.map((site) => `${at(site)} ${site.cause}`)).toEqual(expected);
  });

  it('finds the read of a renamed field that another file also assigns', async () => {
    const cart = 'local Cart = { size = 0 }\nfunction Cart.new() return Cart end\nreturn Cart\n';
    const main = "return function()\n  local cart = require('cart').new()\n  cart.size = cart.size + 1\nend\n";
    const { broken } = await diffOf({ 'cart.lua': cart, 'main.lua': main }, { 'cart.lua': ['size', 'count'] });
    expect(broken.map(at)).toContain('main.lua:3:20');
  });

  it("breaks nothing by renaming a module's own table", async () => {
    const { broken } = await diffOf(files, { 'lua/cart.lua': CART.replaceAll(/\bM\b/g, 'Cart') });
    expect(broken).toEqual([]);
  });

  it('does not call it safe to remove a field that another file reads and assigns', async () => {
    const main = "local cart = require('cart')\nreturn function() cart.limit = cart.limit + 1 end\n";
    const { broken, complete } = await diffOf(
      { ...files, 'main.lua': main },
      { 'lua/cart.lua': ['M.limit', 'M.most'] },
    );
    expect(complete && broken.length === 0).toBe(false);
  });

  it('sees a body change, and none in quotes or comments', async () => {
    const changesOf = async (from, to) => (await diffOf(files, { 'lua/cart.lua': [from, to] })).changes;
    expect(await changesOf('added', 'put')).toMatchObject([{ change: 'body', symbol: 'lua/cart.lua::M.add::method' }]);
    expect(await changesOf("'added')", '"added") -- so')).toEqual([]);
  });
});

describe('audit', () => {
  const suite = {
    'lua/cart.lua': CART,
    'spec/cart_spec.lua':
      "describe('cart', function()\n  it('is empty', function()\n    assert.equal(0, require('cart').size())\n  end)\nend)\n",
  };

  it.each([
    ['pending', 'it(', 'pending('],
    ['a vague matcher', 'equal(0, ', 'truthy('],
  ])('sees a test that is switched off by %s', async (_, from, to) => {
    const { findings } = await auditOf(suite, {
      'lua/cart.lua': ['return 0', 'return 1'],
      'spec/cart_spec.lua': [from, to],
    });
    expect(findings.map(({ detector }) => detector)).toEqual(['test-tampering']);
  });
});
