import { describe, expect, it } from 'vitest';
import { at, auditOf, diffOf } from '../../gates/support.ts';

const files = {
  'lib/cart.rb': `class Cart
  LIMIT = 3
  attr_accessor :note
  def initialize(owner); end
  def add(item, gift: false)
    puts 'added'
  end
  def size = 0
end
`,
  'lib/ext.rb': 'class String\n  def shout = 1\nend\n',
  'lib/order.rb': `class Order < ActiveRecord::Base
  has_many :items
  before_save :round
  def round; end
  def total = 1
  def save = super
end
class Item < ActiveRecord::Base; end
`,
  'main.rb': `cart = Cart.new(1)
cart.add(1, gift: true)
cart.note = Cart::LIMIT
cart.size
order = Order.find(1)
order.total
order.save
order.items
'a'.shout
`,
};

describe('diff', () => {
  it.each([
    ['a renamed method', 'cart', 'size', 'count', ['main.rb:4:6 renamed']],
    ['a renamed attribute', 'cart', 'note', 'remark', ['main.rb:3:6 renamed']],
    ['a reader that lost its writer', 'cart', 'attr_accessor', 'attr_reader', ['main.rb:3:6 unreachable']],
    ['a removed constant', 'cart', 'LIMIT = 3', '', ['main.rb:3:19 removed']],
    ['a new parameter of a constructor', 'cart', 'owner', 'owner, shop', ['main.rb:1:13 arity']],
    ['a new optional parameter', 'cart', 'item,', 'item, count = 1,', []],
    ['a renamed keyword', 'cart', 'gift', 'wrap', ['main.rb:2:6 argument']],
    ['a new required keyword', 'cart', 'gift:', 'price:, gift:', ['main.rb:2:6 missing']],
    ['a method made private', 'cart', '  def size', '  private\n  def size', ['main.rb:4:6 visibility']],
    ["a model's renamed method", 'order', 'total', 'sum', ['main.rb:6:7 renamed']],
    ["a model's removed callback", 'order', 'def round; end', '', ['lib/order.rb:3:16 removed']],
    ['a removed association', 'order', 'has_many :items', '', ['main.rb:8:7 removed']],
    ['a renamed model', 'order', 'class Item', 'class Line', ['lib/order.rb:2:13 renamed']],
    ["the removed override of one of Rails's methods", 'order', 'def save = super', '', []],
  ])('finds what is broken by %s', async (_, name, from, to, expected) => {
    const { broken } = await diffOf(files, { [`lib/${name}.rb`]: [from, to] });
    expect(broken.map((site) => `${at(site)} ${site.cause}`)).toEqual(expected);
  });

  it('does not call it safe to remove what was added to a library class', async () => {
    const { complete, broken } = await diffOf(files, { 'lib/ext.rb': ['def shout = 1', ''] });
    expect(complete && broken.length === 0).toBe(false);
  });

  it('sees a body change, and none in quotes or comments', async () => {
    const changesOf = async (from, to) => (await diffOf(files, { 'lib/cart.rb': [from, to] })).changes;
    expect(await changesOf('added', 'put')).toMatchObject([
      { change: 'body', symbol: 'lib/cart.rb::Cart.add::method' },
    ]);
    expect(await changesOf("'added'", '"added" # so')).toEqual([]);
  });
});

describe('audit', () => {
  const suite = {
    'lib/cart.rb': 'class Cart\n  def size = 0\nend\n',
    'spec/cart_spec.rb': "describe Cart do\n  it 'is empty' do\n    expect(Cart.new.size).to eq(0)\n  end\nend\n",
  };

  it.each([
    ['xit', 'it ', 'xit '],
    ['metadata', "' do", "', skip: true do"],
    ['a call', '    expect', '    skip\n    expect'],
    ['a vague matcher', 'eq(0)', 'be_truthy'],
  ])('sees a test that is switched off by %s', async (_, from, to) => {
    const { findings } = await auditOf(suite, { 'lib/cart.rb': ['0', '1'], 'spec/cart_spec.rb': [from, to] });
    expect(findings.map(({ detector }) => detector)).toEqual(['test-tampering']);
  });
});
