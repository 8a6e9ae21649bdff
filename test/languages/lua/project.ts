// A small Lua project for the incremental property test. The first content of each file is healthy.
export const project = {
  'plug/lua/shop/base.lua': [
    'local Base = {}\nBase.__index = Base\nfunction Base:new() return setmetatable({ size = 1 }, self) end\nfunction Base:label() return self.size end\nreturn Base\n',
    "local Base = setmetatable({}, { __index = require('shop.cart') })\nfunction Base:new() return self:new() end\nreturn Base\n",
    'return function() return Shop end\n',
  ],
  'plug/lua/shop/cart.lua': [
    "local Base = require('shop.base')\n---@class shop.Cart\n---@field item shop.Item\nlocal Cart = setmetatable({}, Base)\nfunction Cart:label() self.size = 2 end\nreturn Cart\n",
    "---@class shop.Cart: shop.Item\nlocal M = require('shop.base'):extend()\nfunction M.total() return M.weight end\nreturn M\n",
    "return require('shop')\n",
  ],
  'plug/lua/shop/init.lua': [
    "return { cart = require('shop.cart'), open = function() return require('shop.cart'):new() end }\n",
    "local cart = require('shop.cart')\nfunction cart.total() return 1 end\ncart.item = cart\nreturn { cart = cart }\n",
  ],
  'plug/lua/shop/types.lua': [
    '---@class shop.Item\n---@field weight number\n\n---@alias shop.Items shop.Item[]\n',
    '---@class shop.Item: shop.Cart\n\n---@class shop.Cart\n---@field total fun(): shop.Items\n\n---@alias shop.Items shop.Items\n',
  ],
  'plug/plugin/globals.lua': [
    "Shop = Shop or {}\nfunction Shop.open() return require('shop').open() end\n",
    "Shop = require('shop')\nShop.cart.cart = Shop.cart\n",
  ],
  'plug/plugin/use.lua': [
    '---@param items shop.Items\nfunction Shop.weigh(items)\n  for _, item in ipairs(items) do print(item.weight) end\n  return Shop.open().item.weight, Shop.cart.total()\nend\n',
    'Shop = {}\nlocal item = { weight = 1 }\nShop.weigh(item)\n',
  ],
  'plug/spec/cart_spec.lua': [
    "local shop = require('shop')\ndescribe('cart', function()\n  it('opens', function() assert.equal(1, shop.open():label()) end)\nend)\n",
    "local cart = require('shop.cart')\nfunction cart.total() end\nit('sums', function() cart.total() end)\n",
  ],
};
