import { describe, expect, it } from 'vitest';
import { requestsIn, routesIn } from '../../contracts/support.ts';
import { at, diffOf } from '../../gates/support.ts';
import { parseFixture } from '../../support/fixture.ts';

const APP = `
  //- config/routes.rb
  Rails.application.routes.draw do
    root 'orders#index'
    concern(:noted) { resources :notes, only: :create }
    resources :orders, except: %i[new edit destroy], concerns: :noted do
      get :search, on: :collection
      member { post 'pay' }
      resources :items, only: %i[index show], shallow: true
    end
    namespace :admin do
      resource :profile, only: :show
      %w[daily weekly].each { |span| get "reports/#{span}(/:page)" => 'profiles#report' }
    end
    match 'old', to: redirect('/'), via: :all
    scope('/v1') { draw :api }
  end
  //- config/routes/api.rb
  get 'ping', controller: 'orders', action: 'ping'
  //- app/controllers/orders_controller.rb
  class OrdersController < ActionController::Base
    def index = 1
    def create = 1
    def show = 1
    def search = 1
    def pay = 1
    def ping = 1
  end
  class Admin::ProfilesController < ActionController::Base
    def show = 1
    def report = 1
  end
  //- test/orders_test.rb
  class OrdersTest < ActionDispatch::IntegrationTest
    def test_all
      get '/orders/search.json'
      get "/orders/#{order.id}"
      post orders_path
      post pay_order_url(order)
      get '/v1/ping'
      get '/nowhere'
    end
  end
  //- web/main.js
  fetch('/admin/profile');
`;

describe("Rails's routes", () => {
  it('have the paths and the actions that its mapper gives them', async () => {
    expect(await routesIn(APP)).toEqual([
      'ANY /old → library',
      'GET / → OrdersController.index',
      'GET /admin/profile → Admin.ProfilesController.show',
      'GET /admin/reports/daily → Admin.ProfilesController.report',
      'GET /admin/reports/daily/:page → Admin.ProfilesController.report',
      'GET /admin/reports/weekly → Admin.ProfilesController.report',
      'GET /admin/reports/weekly/:page → Admin.ProfilesController.report',
      'GET /items/:id → library',
      'GET /orders → OrdersController.index',
      'GET /orders/:id → OrdersController.show',
      'GET /orders/:order_id/items → library',
      'GET /orders/search → OrdersController.search',
      'GET /v1/ping → OrdersController.ping',
      'PATCH /orders/:id → OrdersController',
      'POST /orders → OrdersController.create',
      'POST /orders/:id/pay → OrdersController.pay',
      'POST /orders/:order_id/notes → library',
      'PUT /orders/:id → OrdersController',
    ]);
  });

  it('serve requests by path, by helper and from other languages', async () => {
    expect(await requestsIn(APP)).toEqual([
      'main.js:1 → GET /admin/profile',
      'orders_test.rb:3 → GET /orders/search',
      'orders_test.rb:4 → GET /orders/:id',
      'orders_test.rb:5 → POST /orders',
      'orders_test.rb:6 → POST /orders/:id/pay',
      'orders_test.rb:7 → GET /v1/ping',
      'orders_test.rb:8 ✗ GET /nowhere',
    ]);
  });

  it.each([
    ['a renamed action', 'app/controllers/orders_controller.rb', 'def ping', 'def pong', ['config/routes/api.rb:1:44']],
    ['a renamed route', 'config/routes.rb', "post 'pay'", "post 'settle', action: 'pay'", ['test/orders_test.rb:6:10']],
  ])('break with %s', async (_, path, from, to, expected) => {
    expect((await diffOf(parseFixture(APP).files, { [path]: [from, to] })).broken.map(at)).toEqual(expected);
  });
});
