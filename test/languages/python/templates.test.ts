// Django's and Jinja's templates.
import { describe, expect, it } from 'vitest';
import { doubtAbout } from '../../../server/queries/doubt/index.ts';
import { testsOfSymbol } from '../../../server/queries/flows/selection.ts';
import { finish } from '../../../server/scheduler/task.ts';
import { at, diffOf } from '../../gates/support.ts';
import { check, load, parseFixture } from '../../support/fixture.ts';

const MODELS = `
      //- shop/models.py
      from django.db import models
      class Order(models.Model):
          «=number»number = models.IntegerField()
          def «=first»first_line(self) -> "Line": ...
      class Line(models.Model):
          order = models.ForeignKey(Order)
          «=price»price = models.IntegerField()
      class Invoice:
          «=other»number = 0`;

describe('a template', () => {
  it('binds what a view passes, through loops, aliases, includes and its layout', () =>
    check(`${MODELS}
      //- shop/views.py
      from django.shortcuts import render
      from shop.models import Invoice, Order
      def show(request, order: Order):
          context = {"order": order}
          context["orders"] = Order.objects.all()
          context.update(invoice=Invoice())
          return render(request, "shop/order.html", context)
      //- shop/templates/shop/order.html
      {% extends "base.html" %}
      {{ order.«first»first_line.«price»price|default:invoice.«other»number }} {# order.number #} order.number
      {% for invoice in orders|dictsort:"x" %}{{ invoice.«number»number }}{% include "row.html" %}{% endfor %}
      {% with line=order.line_set.first %}{{ line.«price»price }}{% endwith %}{{ line.price }}
      {% url "a" orders.0.«number»number as order %}{{ order.number }}
      {% comment %}{{ invoice.number }}{% endcomment %}
      //- templates/base.html
      {% if order.«number»number > 1 and not unknown.number %}{% endif %}
      //- templates/row.html
      {{ invoice.«number»number }}
      //- templates/unused.html
      {{ order.number }}
    `));

  it('binds the object of a generic view, the context of a tag, and filters', () =>
    check(`${MODELS}
      //- shop/views.py
      from django import template
      from django.views import generic
      from shop.models import Invoice, Line, Order
      class Detail(generic.DetailView):
          model = Order
          def get_context_data(self, **rest):
              context = super().get_context_data(**rest)
              context["invoice"] = Invoice()
              return context
      class Lines(generic.ListView):
          queryset = Line.objects.all()
          template_name = "lines.html"
          context_object_name = "lines"
      register = template.Library()
      @register.filter
      def «=money»money(value): ...
      @register.inclusion_tag("badge.html")
      def «=badge»badge(order: Order):
          return {"it": order}
      //- shop/templates/shop/order_detail.html
      {{ object.«number»number|«money»money }} {{ order.«number»number }} {{ invoice.«other»number }} {% «badge»badge order %}
      //- shop/templates/lines.html
      {% for each in lines %}{{ each.«price»price }}{% endfor %}
      //- shop/templates/badge.html
      {{ it.«number»number }}
    `));

  it("binds Flask's keywords, and not those of a namesake", () =>
    check(`${MODELS}
      //- app.py
      import mail
      from flask import render_template
      from shop.models import Order
      render_template("a.html", order=Order())
      mail.render_template("b.html", order=Order())
      //- templates/a.html
      {% set line = order.«first»first_line() %}{{ line.«price»price }}
      {% macro row(order) %}{{ order.number }}{% endmacro %}
      //- templates/b.html
      {{ order.number }}
    `));

  const shop = (more = '') => `${MODELS}
      //- shop/views.py
      from django.shortcuts import render
      from shop.models import Order
      def show(request):
          return render(request, "order.html", {"order": Order()})
      ${more}
      //- shop/test_views.py
      from shop.views import show
      def test_show(): show(None)
      //- templates/order.html
      {{ order.number }}{{ order.first_line }}
  `;

  it.each([
    ['', []],
    ['def other(request, it): return render(request, "order.html", {"order": it})', ['templates/order.html:1:10']],
    ['def other(request, it): return render(request, "order.html", it)', ['templates/order.html:1:10']],
    ['send("order.html")', ['templates/order.html:1:10']],
  ])('beside %j, leaves a namesake possible at %j', async (more, places) => {
    const { graph, id } = await load(shop(more));
    const possible = (label) => finish(doubtAbout(graph, graph.symbol(id(label)))).possible.map(at);
    expect([possible('other'), possible('number')]).toEqual([places, []]);
  });

  it('breaks where a member that it uses is renamed', async () => {
    const { broken } = await diffOf(parseFixture(shop()).files, { 'shop/models.py': ['first_line', 'top_line'] });
    expect(broken.map(at)).toEqual(['templates/order.html:1:28']);
  });

  it('leads to the tests of its view', async () => {
    const { graph, id } = await load(shop());
    const { tests, complete } = finish(testsOfSymbol(graph, id('first')));
    expect([tests.map(({ file }) => file), complete]).toEqual([['shop/test_views.py'], true]);
  });
});
