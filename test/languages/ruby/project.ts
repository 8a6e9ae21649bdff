// A small Ruby project for the incremental property test. The first content of each file is healthy.
export const project = {
  'ruby/Gemfile': ["gem 'rails'\ngem 'money'\n", "gem 'rails'\n", ''],
  'ruby/db/schema.rb': [
    'create_table "orders" do |t|\n  t.integer "total"\nend\n',
    'create_table "items" do |t|\n  t.integer "total"\nend\n',
  ],
  'ruby/app/models/base.rb': [
    'class Base < ActiveRecord::Base\n  def label = @item\nend\n',
    'class Base\n  attr_accessor :item, :total\n  def method_missing(*) = 1\nend\n',
    'class Base < Order\n  def label = label\nend\n',
  ],
  'ruby/app/models/priced.rb': [
    'module Priced\n  extend ActiveSupport::Concern\n  included { scope :dear, -> { all } }\n  def gross = total\nend\n',
    'module Priced\n  include Priced\n  def label = super\nend\n',
    'Priced = Money\n',
  ],
  'ruby/app/models/order.rb': [
    'class Order < Base\n  include Priced\n  has_many :items\n  def pick = @item = items.first\nend\n',
    'class Order < Base\n  prepend Priced\n  alias pick label\n  def label(style) = 1\nend\n',
    'module Shop\n  class Order::Item; end\n  class Order; end\nend\n',
  ],
  'ruby/app/models/item.rb': [
    'class Item < Base\n  def weight = 1\nend\n',
    'class Order\n  class Item < Base\n    def weight = Order.new.pick\n  end\nend\n',
    'Item = Struct.new(:weight)\nObject.new.extend(Priced)\n',
  ],
  'ruby/lib/report.rb': [
    "require_relative '../app/models/order'\ndef report = Order.dear.map { |order| [order.gross, order.label.weight, Money] }\n",
    "require 'report'\nItem.include Priced\nItem.new.gross\n",
  ],
  'ruby/spec/shared.rb': [
    "RSpec.shared_context 'order' do\n  let(:order) { Order.new }\nend\n",
    "RSpec.shared_context 'order' do\n  include_context 'order'\n  let(:order) { Item.new }\nend\n",
  ],
  'ruby/spec/order_spec.rb': [
    "RSpec.describe Order do\n  include_context 'order'\n  it('picks') { order.pick.weight }\nend\n",
    'describe Item do\n  it { subject.weight }\nend\n',
  ],
};
