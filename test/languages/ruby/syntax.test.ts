import { describe, expect, it } from 'vitest';
import { check, parseFixture } from '../../support/fixture.ts';
import { dump, graphOf } from '../../support/graph.ts';

const CURRENT = `
  //- a.rb
  class Order
    def «=total»total(*, **, &) = [1].sum(*, **, &)
    def forward(...) = «total»total(...)
    def items = [Order.new].map { it.«total»total } + [Order.new].map { _1.«total»total }
    def paid?
      «total»total
        && !«total»total
    end
    def text = <<~TEXT.strip
      #{«total»total}
    TEXT
    def sort(value)
      value => { id: Integer => id, **nil }
      value in [*, ^(«total»total), *]
    end
  end
`;

describe('Ruby 4.0', () => {
  it('is read with no damage', () => check(CURRENT));

  it('is read the same with CRLF', async () => {
    const { files } = parseFixture(CURRENT);
    expect(dump(await graphOf({ 'a.rb': files['a.rb'].replaceAll('\n', '\r\n') }))).toEqual(dump(await graphOf(files)));
  });
});
