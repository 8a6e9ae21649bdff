import { describe, expect, it } from 'vitest';
import { check } from '../../support/fixture.ts';

describe('constants', () => {
  it('are looked up lexically, then in ancestors, then at the top', () =>
    check(`
      //- lib/shop.rb
      «=top»LIMIT = 1
      module «=Shop»Shop
        «=inner»LIMIT = 2
        class «=Base»Base
          «=size»SIZE = 3
        end
      end
      //- lib/shop/order.rb
      module Shop
        class Order < «Base»Base
          def a = [«inner»LIMIT, «size»SIZE, ::«top»LIMIT]
        end
      end
      class «Shop»Shop::Cart
        def a = [«top»LIMIT, «Shop»Shop::Order::«size»SIZE, «?»Missing]
      end
    `));

  it('need no module for a directory that autoloading would make one of', () =>
    check(`
      //- app/models/admin/user.rb
      class Admin::«=admin»User; end
      //- app/models/user.rb
      class «=user»User
        def others = [Admin::«admin»User, «user»User, Admin::«?»Guest]
      end
    `));

  it('are one symbol in every file that opens them, at home in the file of their name', async () => {
    const { id } = await check(`
      //- lib/extras.rb
      class «=Order»Order
        def «=tax»tax = «total»total
      end
      //- lib/order.rb
      class «=Order»Order
        def «=total»total = 1
      end
      «Order»Order.new.«tax»tax
    `);
    expect(id('Order')).toBe('lib/order.rb::Order::class');
  });

  it('of the class of a value are not known if a subclass has its own', () =>
    check(`
      //- a.rb
      class Base
        «=size»SIZE = 1
        LIMIT = 1
        def a = [self.class::«size»SIZE, self.class::«?»LIMIT]
      end
      class Sub < Base; LIMIT = 2; end
    `));

  it('do not mean the class whose head they are in', () =>
    check(`
      //- a.rb
      class «=Error»Error < StandardError; end
      module Shop
        class Error < «Error»Error; end
      end
    `));

  it('place a compact name by what its first part is found to be', () =>
    check(`
      //- a.rb
      module Shop
        module Billing; end
        class Billing::«=Invoice»Invoice
          «=due»DUE = 1
        end
      end
      Shop::Billing::«Invoice»Invoice::«due»DUE
    `));

  it('keep the applications of one repository apart', () =>
    check(`
      //- one/Gemfile
      gem 'rails'
      //- one/app/models/user.rb
      class «=one»User; end
      «one»User
      «money»Money
      //- two/Gemfile
      gem 'rails'
      //- two/app/models/user.rb
      class «=two»User; end
      «two»User
      //- gems/money/lib/money.rb
      class «=money»Money; end
    `));

  it('of the gems that a manifest names are external', async () => {
    const { graph } = await check(`
      //- Gemfile
      gem 'factory_bot_rails'
      //- Gemfile.lock
      GEM
        specs:
          sidekiq (7.0.0)
      //- a.rb
      Sidekiq::Queue.new
      FactoryBot
      «?»Stripe
    `);
    expect([...new Set(graph.edgesIn('a.rb').map(({ to }) => to))]).toEqual([
      '<external>::sidekiq::package',
      '<external>::factory_bot_rails::package',
    ]);
  });

  it('are classes when they are made by Struct, Data or Class', () =>
    check(`
      //- a.rb
      Point = Struct.new(:«=x»x, :y) do
        def «=norm»norm = «x»x
      end
      Size = Data.define(:«=width»width)
      Far = Class.new(Point)
      Far.new(1, 2).«norm»norm
      Size.new(width: 1).«width»width
    `));
});

describe('require', () => {
  it('finds a file by its relative path, or on the load path', async () => {
    const { graph } = await check(`
      //- lib/shop/order.rb
      //- lib/shop/cart.rb
      //- test/test_helper.rb
      //- test/unit/a_test.rb
      require 'test_helper'
      require 'shop/order'
      require File.expand_path('../../../lib/shop/cart', __FILE__)
      require_relative '../test_helper'
      require 'json'
      require 'nokogiri'
      require_relative '«?»gone'
    `);
    const imports = graph.edgesIn('test/unit/a_test.rb').filter(({ kind }) => kind === 'imports');
    expect(imports.map(({ to }) => to)).toEqual([
      'test/test_helper.rb::::module',
      'lib/shop/order.rb::::module',
      'lib/shop/cart.rb::::module',
      'test/test_helper.rb::::module',
      '<external>::nokogiri::package',
    ]);
  });
});
