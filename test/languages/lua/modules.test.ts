import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

describe('require', () => {
  it('leads to the members of a module, under any name', () =>
    check(`
      //- lua/shop/cart.lua
      local M = {}
      function M.«=add»add(item) return item end
      M.«=limit»limit = 3
      M.rules = { «=gift»gift = true }
      return M
      //- lua/shop/init.lua
      local basket = require('shop.cart')
      local put = require("shop.cart").«add»add
      local ok, maybe = pcall(require, 'shop.cart')
      basket.«add»add(basket.«limit»limit)
      «add»put(basket.rules.«gift»gift)
      maybe.«add»add(basket['«limit»limit'])
      local function later() require 'shop.cart'.«add»add(1) end
      local function other(basket) return basket.«?»add end
    `));

  it('gives a literal or a function that a file returns', () =>
    check(`
      //- src/tax.lua
      local function «=rate»rate() return 1 end
      return «rate»rate
      //- src/util/init.lua
      return { «=trim»trim = function(text) return text end }
      //- src/main.lua
      local percent = require('tax')
      «rate»percent()
      require('util').«trim»trim('a')
      require('util').«?»pad('a')
    `));

  it("keeps a plugin's config apart from the plugin, and each project to its own modules", () =>
    check(`
      //- lua/plugins/telescope.lua
      require('telescope').setup()
      return { «=config»setup = function() end }
      //- lua/plugins/other.lua
      require('telescope').setup()
      //- a/src/util.lua
      return { «=a»run = function() end }
      //- b/src/util.lua
      return { «=b»run = function() end }
      //- b/spec/util_spec.lua
      require('util').«b»run()
    `));

  it('follows a rockspec and a configured path', () =>
    check(`
      //- shop-1.0-1.rockspec
      build = { modules = { ["shop.cart"] = "code/basket.lua" } }
      //- .luarc.json
      { "runtime.path": ["engine/?.lua"] }
      //- code/basket.lua
      return { «=add»add = function() end }
      //- engine/clock.lua
      return { «=tick»tick = function() end }
      //- main.lua
      require('shop.cart').«add»add()
      require('clock').«tick»tick()
    `));

  it('joins what other files put in a table', () =>
    check(`
      //- fs.lua
      return { «=open»open = function() end }
      //- extra.lua
      local fs = require('fs')
      function fs.«=copy»copy() fs.«open»open() end
      function string.«=shout»shout(text) end
      //- main.lua
      require('fs').«copy»copy();
      ('a'):«shout»shout()
    `));
});

describe('scopes', () => {
  it('sees globals from every file, and locals from their own', () =>
    check(`
      //- a.lua
      «=shop»Shop = «shop»Shop or {}
      function «shop»Shop.«=open»open() end
      function _G.«=greet»greet() end
      local function «=hidden»hidden() «hidden»hidden() end
      //- b.lua
      function «shop»Shop.«=close»close() «shop»Shop.«open»open() end
      «greet»greet(«shop»Shop.«close»close)
      «?»hidden()
      for _, greet in ipairs({}) do greet() end
    `));

  it('takes a forward declaration and its function for one symbol', async () => {
    const { id } = await check(`
      //- a.lua
      local «odd»odd
      local function even(n) return «odd»odd(n - 1) end
      function «=odd»odd(n) return even(n - 1) end
    `);
    expect(id('odd')).toBe('a.lua::odd::function');
  });

  it('reads a script by its first line, and the escapes of Lua 5.1', () =>
    check(`
      //- a.lua
      function «=run»run() return '\\.' end
      //- bin/shop
      #!/usr/bin/env luajit
      «run»run()
    `));
});
