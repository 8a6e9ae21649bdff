import { describe, expect, it } from 'vitest';
import { testsOfSymbol } from '../../../server/queries/flows/selection.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { project } from '../../queries/support.ts';
import { check, load } from '../../support/fixture.ts';

const testsOf = ({ graph, id }, label) =>
  finish(testsOfSymbol(graph, id(label))).tests.map(({ id: test }) => graph.symbol(test).name);

describe('RSpec', () => {
  const SUITE = `
    //- lib/order.rb
    class Order
      def «=total»total = 1
      def «=tax»tax = 1
      def «=ship»ship = 1
      def «=pay»pay = 1
    end
    //- spec/factories.rb
    «?»FactoryBot.«?»define do
      «?»factory :«=factory»order do
        «?»factory :«=paid»paid_order
      end
    end
    //- spec/support/shared.rb
    module Helpers; def «=login»login = 1; end
    RSpec.configure { |config| config.«?»include Helpers }
    RSpec.shared_examples '«=shared»a parcel' do
      it('ships') { Order.new.«ship»ship }
    end
    RSpec.shared_context '«=context»with a user' do
      let(:«=user»user) { 1 }
    end
    //- spec/order_spec.rb
    RSpec.describe Order do
      include_context '«context»with a user'
      let(:«=outer»order) { described_class.new }
      it('adds up') { expect(«outer»order.«total»total).to eq(«user»user) }
      it_behaves_like '«shared»a parcel'
      context 'when paid' do
        let(:«=inner»order) { create(:«paid»paid_order) }
        before { «inner»order.«pay»pay }
        it('has tax') { subject.«tax»tax; «login»login }
      end
    end
  `;

  it('binds lets, helpers, shared groups and factories', () => check(SUITE));

  it('doubts a let where a helper or a shared context may use it, also among the source', async () => {
    const { usages, labels } = await project(`
      //- lib/support.rb
      module Helpers; def go = «helper»order; end
      RSpec.configure { |config| config.include Helpers }
      RSpec.shared_context('c') { let(:total) { «shared»order } }
      //- spec/a_spec.rb
      describe('a') { let(:«=order»order) { 1 } }
      //- spec/b_spec.rb
      describe('b') { it { [order, thing.order] } }
    `);
    expect(labels(usages('order').possible).toSorted()).toEqual(['helper', 'shared']);
  });

  it('takes in a context by its tag, and lets a group replace what that defines', async () => {
    const { usages, labels } = await project(`
      //- spec/support.rb
      RSpec.shared_context('a', :db) { let(:«=size»size) { 1 }; before { «hook»size } }
      RSpec.shared_context('b') { let(:«=user»user) { 1 } }
      RSpec.configure { |config| config.include_context 'b', type: :web }
      //- spec/a_spec.rb
      describe('a', :db, type: :web) { let(:«=own»size) { 2 }; it { «use»user } }
      //- spec/b_spec.rb
      describe('b', :db) { it { size } }
    `);
    expect(labels(usages('own').consumers)).toEqual(['hook']);
    expect(labels(usages('user').consumers)).toEqual(['use']);
  });

  it('selects an example by its body, its hooks and its shared examples', async () => {
    const loaded = await load(SUITE);
    expect(testsOf(loaded, 'total')).toEqual(['adds up']);
    expect(testsOf(loaded, 'pay')).toEqual(['has tax']);
    expect(testsOf(loaded, 'ship')).toEqual(['behaves like a parcel']);
    expect(testsOf(loaded, 'factory')).toContain('has tax');
    expect(loaded.graph.symbolsNamed('adds up')[0].decl.assertions).toBe(1);
  });
});

describe('minitest', () => {
  it('selects tests by their set-up, their fixtures and the actions that they request', async () => {
    const loaded = await load(`
      //- app/order.rb
      class Order < ActiveRecord::Base
        before_save :round
        def «=round»round = 1
      end
      class Cart; def «=fill»fill = 1; end
      class OrdersController < ActionController::Base
        before_action :authorize
        def «=show»show; end
        def index; end
        def «=authorize»authorize; end
      end
      //- test/a_test.rb
      class CartTest < Minitest::Test
        def setup = Cart.new.fill
        def test_cart = assert(true)
      end
      class OrderTest < ActiveSupport::TestCase
        test('saves') { orders(:one).save }
      end
      class OrdersControllerTest < ActionController::TestCase
        test('shows') { get :show }
        test('lists') { get :index }
      end
    `);
    expect(testsOf(loaded, 'fill')).toEqual(['test_cart']);
    expect(testsOf(loaded, 'round')).toEqual(['saves']);
    expect(testsOf(loaded, 'show')).toEqual(['shows']);
    expect(testsOf(loaded, 'authorize')).toEqual(['shows', 'lists']);
  });
});
