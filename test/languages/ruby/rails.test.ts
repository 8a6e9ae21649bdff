import { describe, expect, it } from 'vitest';
import { project } from '../../queries/support.ts';
import { check } from '../../support/fixture.ts';

describe('models', () => {
  it('have associations, scopes and the columns of the schema', () =>
    check(`
      //- db/schema.rb
      ActiveRecord::Schema[7.1].define(version: 1) do
        create_table "line_items" do |t|
          t.integer "«=price»price"
          t.index ["price"]
        end
        create_table "people" do |t|
          t.string "«=email»email"
        end
      end
      //- app/models/application_record.rb
      class ApplicationRecord < ActiveRecord::Base; end
      //- app/models/customer.rb
      class «=Customer»Customer < ApplicationRecord
        self.table_name = 'people'
        validates :«email»email, presence: true
      end
      //- app/models/line_item.rb
      class LineItem < ApplicationRecord
        scope :«=dear»dear, -> { where(«price»price: 9).«newest»newest }
        def self.«=newest»newest = order(:id)
        def «=tax»tax = «price»price
      end
      //- app/models/order.rb
      class Order < ApplicationRecord
        has_many :«=items»line_items
        belongs_to :«=buyer»buyer, class_name: '«Customer»Customer'
        belongs_to :owner, polymorphic: true
        def taxes = «items»line_items.«dear»dear.map { |item| item.«tax»tax }
      end
      order = Order.where(«buyer»buyer: nil).first
      order.«buyer»build_buyer.«email»email?
      order.«items»line_items.create!(«price»price: 1).«price»price = 2
      order.owner.«?»email
    `));

  it('run their callbacks on an instance, also from a concern', () =>
    check(`
      //- app/models/concerns/audited.rb
      module Audited
        extend ActiveSupport::Concern
        included do
          after_save :«audit»audit, if: :«changed»dirty?
          scope :«=audited»audited, -> { all }
        end
        def «=audit»audit = 1
        def «=changed»dirty? = 1
      end
      //- app/models/order.rb
      class Order < ActiveRecord::Base
        include Audited
        before_save { «round»round }
        validate :«round»round, unless: -> { «changed»dirty? }
        def «=round»round = 1
      end
      Order.«audited»audited.last.«round»round
    `));

  it('put their own methods in front of those of an association', async () => {
    const { graph, id } = await check(`
      //- a.rb
      class Item < ActiveRecord::Base
        def «=setter»order=(value)
          super
        end
        belongs_to :«=order»order
      end
      class Order < ActiveRecord::Base; end
      Item.new.«setter»order = Item.new.«order»order
    `);
    expect(graph.outgoing(id('setter')).map(({ to }) => to)).toEqual([id('order')]);
  });

  it('may have what a macro of the repository defines or mixes in', async () => {
    const { usages, labels } = await project(`
      //- a.rb
      module Counted; def «=tally»tally_up = 1; end
      module Noted
        def acts_as_noted = has_many(:«=notes»notes)
      end
      class Order < ActiveRecord::Base
        has_many :orders, extend: Counted
      end
      Order.new.«use»notes
      Order.new.orders.«extended»tally_up
    `);
    expect(labels(usages('notes').possible)).toEqual(['use']);
    expect(labels(usages('tally').possible)).toContain('extended');
  });

  it('leave to Rails what no class of the repository could have, and no more', async () => {
    const { usages, labels } = await project(`
      //- a.rb
      class Report; def «=report»save = 1; end
      class Order < ActiveRecord::Base; end
      class Item < ActiveRecord::Base; end
      class Gift < Item; def «=gift»save = super; end
      Order.find(1).save
      Item.find(1).«item»save
    `);
    expect(labels(usages('gift').possible)).toEqual(['item']);
    expect(labels(usages('report').possible)).not.toContain('a.rb:5:15');
  });
});

describe('conventions', () => {
  it('lead from a class to an instance of a mailer or a job', async () => {
    const { graph, id } = await check(`
      //- a.rb
      class Mailer < ActionMailer::Base; def «=welcome»welcome = 1; end
      class Job < ActiveJob::Base; def «=perform»perform(id) = 1; end
      Mailer.with(a: 1).«welcome»welcome
      Job.set(wait: 1).perform_later(1)
    `);
    expect(graph.incoming(id('perform')).map(({ name }) => name)).toEqual(['perform_later']);
  });

  it('let helpers call each other', () =>
    check(`
      //- app/helpers/a_helper.rb
      module AHelper; def «=badge»badge = 1; end
      //- app/helpers/b_helper.rb
      module BHelper; def row = «badge»badge; end
    `));
});
