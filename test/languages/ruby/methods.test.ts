import { describe, expect, it } from 'vitest';
import { project } from '../../queries/support.ts';
import { check } from '../../support/fixture.ts';

describe('methods', () => {
  it('are found in prepended modules, the class, its last mixin and then its superclass', () =>
    check(`
      //- a.rb
      module Early; def «=ea»a = 1; end
      module First; def «=fb»b = 1; def «=fc»c = 1; end
      module Last; def «=lb»b = 1; end
      class Base; def «=bc»c = 1; def «=bd»d = 1; end
      class Order < Base
        prepend Early
        include First
        include Last
        def «=oa»a = 1
      end
      o = Order.new
      [o.«ea»a, o.«lb»b, o.«fc»c, o.«bd»d, o.«?»e]
    `));

  it('of a class are apart from those of its instances', async () => {
    const { id } = await check(`
      //- a.rb
      module Finders; def «=first»first = new; end
      class Order
        extend Finders
        def self.«=classRun»run = 1
        class << self
          def «=last»last = «classRun»run
        end
        def «=run»run = self.class.«last»last
      end
      def Order.«=outside»outside = 1
      [Order.«first»first, Order.«classRun»run, Order.new.«run»run, Order.«outside»outside]
      module Util
        module_function
        def «=trim»trim = 1
      end
      Util.«trim»trim
    `);
    expect([id('run'), id('classRun')]).toEqual(['a.rb::Order.run::method', 'a.rb::Order.self.run::method']);
  });

  it('come with the hook and the concern that extend an includer', () =>
    check(`
      //- a.rb
      module Old
        def self.included(base) = base.extend(ClassMethods)
        module ClassMethods; def «=old»old = 1; end
      end
      module New
        extend ActiveSupport::Concern
        class_methods do
          def «=block»block = «named»named
        end
        module ClassMethods; def «=named»named = 1; end
      end
      class Order; include Old, New; end
      [Order.«old»old, Order.«block»block, Order.«named»named]
    `));

  it('of a mixin reach what its includers have, unless anything may include it', () =>
    check(`
      //- a.rb
      module Priced; def gross = «a,b»net; end
      class A; include Priced; def «=a»net = 1; end
      class B; include Priced; def «=b»net = 1; end
      module Loose; def gross = «?»net; end
      class C; include Loose; def net = 1; end
      Object.new.extend(Loose)
    `));

  it('are made by attr, alias, define_method and the delegators', () =>
    check(`
      //- a.rb
      class Customer; def «=name»name = 1; def «=mail»mail = 1; end
      class Order
        extend Forwardable
        attr_reader :«=customer»customer
        attr_accessor :«=note»note
        def initialize = «=var»@customer = Customer.new
        def «=total»total = 1
        def «=setter»total=(value); end
        alias «=sum»sum «total»total
        alias_method :«=amount»amount, :«total»total
        define_method(:«=paid»paid?) { «total»total }
        delegate :«name»name, to: :«customer»customer, prefix: true
        def_delegator :«var»@customer, :«mail»mail, :«=email»email
      end
      o = Order.new
      o.«note»note = o.«note»note
      o.«setter»total = o.«sum»sum
      [o.«amount»amount, o.«paid»paid?, o.customer_name, o.«email»email, o.«customer»customer.«name»name]
    `));

  it('are named by send, method and a symbol as a block', () =>
    check(`
      //- a.rb
      class Order
        def «=total»total = 1
        private :«total»total
      end
      Order.new.send(:«total»total)
      Order.new.method('«total»total')
      [Order.new].map(&:«total»total)
    `));

  it('that a library class is given are found on its values', () =>
    check(`
      //- a.rb
      class String; def «=shout»shout = upcase; end
      module Pairs; def «=pairs»pairs = 1; end
      Array.include Pairs
      ['a'.strip.«shout»shout, [].«pairs»pairs]
    `));
});

describe('receivers', () => {
  const classes = `
      //- classes.rb
      class A; def «=a»run = self; end
      class B; def «=b»run = 1; end`;

  it('follow locals through branches and loops', () =>
    check(`${classes}
      //- main.rb
      def f(flag, given)
        x = A.new
        x.«a»run
        x = B.new if flag
        x.«a,b»run
        y = A.new
        while flag
          y.«a,b»run
          y = B.new
        end
        z = flag ? given : A.new
        z.«?»run
        given.«b»run if given.«?»is_a?(B)
        case given
        when A then given.«a»run
        end
        [A.new].each { |item| item.«a»run.«a»run }
      rescue B => error
        error.«b»run
      end
    `));

  it('are instance variables only while every assignment is known', () =>
    check(`${classes}
      //- main.rb
      class Base
        def initialize(given)
          «=one»@one = A.new
          @both = A.new
          @given = A.new
          @given = given
          @open = A.new
        end
        attr_writer :open
        def go = [«one»@one.«a»run, @both.«a,b»run, @given.«?»run, @open.«?»run, memo.«b»run]
        def memo = @memo ||= B.new
      end
      class Sub < Base
        def swap = @both = B.new
        def again = «one»@one
      end
    `));

  it('take in what an override returns', () =>
    check(`${classes}
      //- main.rb
      class Base
        def worker = A.new
        def go = worker.«a,b»run
      end
      class Sub < Base; def worker = B.new; end
      Sub.new.worker.«b»run
    `));

  it('are not known in a block that is run with another self', () =>
    check(`
      //- main.rb
      class Form
        def self.build(&block) = new.instance_eval(&block)
        def field = 1
      end
      class Page
        def «=field»field = 1
        def a = Form.build { «?»field }
        def b = [1].each { «field»field }
      end
    `));

  it('are read in heredocs, shorthand keys and patterns', () =>
    check(`
      //- main.rb
      class Order
        def «=total»total = 1
        def text(x)
          puts <<~A, { «total»total: }
            #{«total»total}
          A
          case x
          in { total: } then total
          end
        end
      end
    `));
});

describe('questions', () => {
  const SHOP = `
    //- order.rb
    class «=Order»Order
      def «=init»initialize; end
      def «=total»total = 1
      alias sum «aliasing»total
      def «=setter»note=(value); end
      def self.«=find»find = 1
      private
      def «=hidden»round = 1
    end
    Purchase = Order
    class Rush < Order
      def «=rushTotal»total = «super»super
      def self.«=rushFind»find = 2
    end
    //- main.rb
    def show(thing, name)
      «second»Purchase.«new»new.«renamed»sum
      Order.«exact»find
      thing.«maybe»total
      thing.round
      thing.note
      thing.«write»note = 1
      thing.«anyNew»new
      Comparable.total
      Order.new.public_send(name)
    end
    //- app/views/orders/show.html.erb
    <p>total</p> <%= link_to "#{@order.«view»total}", «constant»Order, "#{1}" %> <%# order.total %>
  `;
  const plain = (possible) => possible.filter(({ reason }) => reason !== 'computed name');

  it('find consumers under other names', async () => {
    const { usages, at } = await project(SHOP);
    expect(at(usages('total').consumers, 'renamed')).toMatchObject({ name: 'sum', renamed: true });
    expect(at(usages('Order').consumers, 'second')).toMatchObject({ name: 'Purchase', renamed: true });
    expect(at(usages('total').consumers, 'super')).toMatchObject({ kind: 'calls', renamed: false });
    expect(at(usages('init').consumers, 'new')).toMatchObject({ renamed: false });
  });

  it('list a call on an unknown receiver as possible, if it could be meant', async () => {
    const { usages, labels } = await project(SHOP);
    expect(labels(plain(usages('total').possible)).toSorted()).toEqual(['maybe', 'view']);
    expect(labels(plain(usages('setter').possible))).toEqual(['write']);
    expect(labels(plain(usages('hidden').possible))).toEqual([]);
    expect(labels(usages('init').possible)).toEqual(['anyNew']);
    expect(labels(usages('Order').possible)).toContain('constant');
    expect(usages('hidden').possible).toMatchObject([{ reason: 'computed name' }]);
  });

  it('let a call dispatch to a class that has no name', async () => {
    const { usages, labels } = await project(`
      //- a.rb
      class Base
        def go = «call»step
        def step = 1
      end
      stub = Class.new(Base) { def «=step»step = 2 }
    `);
    expect(labels(usages('step').consumers)).toEqual(['call']);
  });

  it('let a call on an instance dispatch, and not one on a named class', async () => {
    const { usages, labels } = await project(SHOP);
    expect(labels(usages('rushTotal').consumers)).toContain('renamed');
    expect(labels(usages('rushFind').consumers)).toEqual([]);
    expect(labels(usages('find').consumers)).toContain('exact');
  });
});
