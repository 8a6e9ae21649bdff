import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

describe('metatables', () => {
  it('make classes, with the fields of their constructors', () =>
    check(`
      //- cart.lua
      local Cart = {}
      Cart.__index = Cart
      function Cart.«=new»new()
        local self = setmetatable({ «=items»items = {} }, Cart)
        self.«=owner,owner»owner = 1
        return self
      end
      function Cart:«=size»size() return #self.«items»items + self.«owner»owner end
      return Cart
      //- main.lua
      local basket = require('cart').«new»new()
      print(basket:«size»size(), basket.«owner»owner, basket.«?»colour)
    `));

  it('inherit through __index, and a constructor makes an object of its receiver', async () => {
    const { graph, id } = await check(`
      //- base.lua
      local Base = {}
      function Base:new(o)
        o = o or {}
        setmetatable(o, self)
        self.__index = self
        return o
      end
      function Base:«=base»label() end
      function Base:«=save»save() self:«base»label() end
      return Base
      //- gift.lua
      local Gift = setmetatable({}, { __index = require('base') })
      function Gift:«=gift»label() end
      function Gift:«=wrap»wrap() self:«save»save() end
      local gift = Gift:new()
      gift:«wrap»wrap()
      gift:«gift»label()
    `);
    expect(graph.outgoing(id('gift'))).toMatchObject([{ kind: 'overrides', to: id('base') }]);
  });

  it("follow a library's subclasses, and __call", () =>
    check(`
      //- a.lua
      local Shape = require('classic'):extend()
      function Shape:«=area»area() end
      local Square = Shape:«?»extend()
      function Square:side() self:«area»area() self:«?»is() end
      local make = setmetatable({}, { __call = function() return Square end })
      make():«area»area()
    `));

  it('bind nothing on a value that may be unknown', () =>
    check(`
      //- a.lua
      local defaults = { «=size»size = 1 }
      local function pick(given, flag)
        local chosen = defaults
        print(chosen.«size»size)
        if flag then chosen = given end
        return chosen.«?»size, (given or defaults).«?»size
      end
    `));
});

describe('annotations', () => {
  it('type parameters, results, fields and items', () =>
    check(`
      //- types.lua
      ---@class «=item»shop.Item
      ---@field «=weight»weight number In grams

      ---@class shop.Gift : «item»shop.Item
      ---@field private «=note»note? { «=text»text: string }

      ---@alias shop.Stock table<string, shop.Gift[]>
      //- main.lua
      ---@param stock shop.Stock
      ---@param visit fun(item: «item»shop.Item)
      ---@return boolean ok, «item»shop.Item?
      local function each(stock, visit)
        for _, gifts in pairs(stock) do print(gifts[1].«note»note.«text»text) end
        return true, { «weight»weight = 1 }
      end
      local _, last = each({}, function(item) return item.«weight»weight end)
      local _, _, guarded = pcall(each, {}, print)
      print(last.«weight»weight, guarded.«weight»weight)
      local function cast(a, b, c)
        local first = a ---@type shop.Gift
        ---@cast b shop.Gift
        return first.«weight»weight, b.«weight»weight, (c --[[@as shop.Gift]]).«weight»weight, c.«?»weight
      end
    `));

  it('tie a class to its table', () =>
    check(`
      //- cart.lua
      ---@class shop.Cart
      ---@field «=size»size number
      local M = {}
      function M:«=clear»clear() self.«size»size = 0 end
      ---@class «order»Order
      local «=order»Order = {}
      function «order»Order:«=pay»pay() end
      //- main.lua
      ---@param cart shop.Cart
      ---@param order «order»Order
      return function(cart, order) cart:«clear»clear() order:«pay»pay() end
    `));

  it('hold for the first statement of a block', () =>
    check(`
      //- a.lua
      do
        ---@class Ring
        ---@field «=size»size number
        local M = {}
        function M.grow(self) return self.«size»size end
      end
    `));

  it('infer generics', () =>
    check(`
      //- a.lua
      ---@class Item
      ---@field «=weight»weight number

      ---@generic T
      ---@param list T[]
      ---@param test fun(each: T): boolean
      ---@return T
      local function find(list, test) end
      ---@param items Item[]
      local function heavy(items)
        return find(items, function(item) return item.«weight»weight > 1 end).«weight»weight
      end
    `));

  it('give the functions in an annotated table their parameters', () =>
    check(`
      //- a.lua
      ---@class Options
      ---@field «=signs»signs boolean

      ---@class Handler
      ---@field show? fun(id: integer, options: Options)

      local M = {}
      ---@type table<string, Handler>
      M.handlers = setmetatable({}, { __newindex = rawset })
      M.handlers.signs = {
        show = function(id, options)
          options = options or {}
          return options.«signs»signs
        end,
      }
    `));
});
