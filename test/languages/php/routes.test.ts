import { describe, expect, it } from 'vitest';
import { requestsIn, routesIn } from '../../contracts/support.ts';

const LARAVEL = String.raw`
  //- app/Http/Controllers/PostController.php
  <?php
  namespace App\Http\Controllers;
  class PostController { function index() {} function show() {} function edit() {} function update() {} function feed() {} }
  class Ping { function __invoke() {} }
  //- bootstrap/app.php
  <?php
  return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')->create();
  //- routes/api.php
  <?php
  use App\Http\Controllers as C;
  Route::apiResource('users.posts', C\PostController::class)->except('update');
  //- routes/web.php
  <?php
  use App\Http\Controllers\{PostController, Ping};
  use Illuminate\Support\Facades\Route;
  Route::get('ping', Ping::class);
  Route::view('/about', 'about');
  Route::prefix('admin')->name('admin.')->group(function () {
    Route::match(['get', 'post'], '/feed/{path}', [PostController::class, 'feed'])->where('path', '.*')->name('feed');
    Route::controller(PostController::class)->group(fn () => Route::put('posts/{post:slug}', 'update'));
    Route::group(['prefix' => 'old'], function () { require __DIR__ . '/old.php'; });
    Route::prefix('more')->group(base_path('routes/more.php'));
  });
  //- routes/old.php
  <?php
  Route::delete('/posts/{id?}', 'PostController@show');
  //- routes/more.php
  <?php
  Route::post('/hook', function () {});
  Route::resource('categories', App\Http\Controllers\PostController::class)->only(['edit']);`;

describe('Laravel', () => {
  it('puts routes together from groups, resources and files', async () => {
    expect(await routesIn(LARAVEL)).toEqual([
      'DELETE /admin/old/posts/{id?} → PostController.show',
      'GET /about → library',
      'GET /admin/feed/{*path} → PostController.feed',
      'GET /admin/more/categories/{category}/edit → PostController.edit',
      'GET /api/users/{user}/posts → PostController.index',
      'GET /api/users/{user}/posts/{post} → PostController.show',
      'GET /ping → Ping.__invoke',
      'POST /admin/feed/{*path} → PostController.feed',
      'POST /admin/more/hook',
      'PUT /admin/posts/{post:slug} → PostController.update',
    ]);
  });

  it('links the requests of tests and of pages', async () => {
    const found = await requestsIn(`${LARAVEL}
  //- tests/PostTest.php
  <?php
  class PostTest extends TestCase { private $base = '/admin/posts/'; function testAll($user) {
    $this->getJson("/api/users/{$user->id}/posts");
    $this->actingAs($user)->put($this->base . $user->slug, []);
    route('admin.feed', 'a');
    $this->get('/gone');
  } }
  //- resources/js/app.js
  fetch('/ping');
    `);
    expect(found).toEqual([
      'app.js:1 → GET /ping',
      'PostTest.php:3 → GET /api/users/{user}/posts',
      'PostTest.php:4 → PUT /admin/posts/{post:slug}',
      'PostTest.php:5 → GET /admin/feed/{*path}',
      'PostTest.php:5 → POST /admin/feed/{*path}',
      'PostTest.php:6 ✗ GET /gone',
    ]);
  });
});

describe('Symfony', () => {
  const SYMFONY = String.raw`
    //- src/Blog.php
    <?php
    use Symfony\Component\Routing\Attribute\Route;
    #[Route('/blog', name: 'blog_')]
    class Blog {
      const EDIT = '/edit';
      #[Route('/{id<\d+>}', name: 'show', methods: ['GET'])]
      function show() {}
      #[Route(path: self::EDIT, methods: 'POST')]
      function edit() {}
      function feed() {}
    }
    #[Route('/ping')]
    class Ping { function __invoke() {} }
    //- config/routes.php
    <?php
    return function ($routes) { $routes->add('feed', '/feed')->controller([Blog::class, 'feed'])->methods(['GET']); };
    //- tests/BlogTest.php
    <?php
    class BlogTest extends WebTestCase { function testEdit() { static::createClient()->request('POST', '/blog/edit'); }
      function testShow() { $this->generateUrl('blog_show'); } }
  `;

  it('has routes in attributes and in code', async () => {
    expect(await routesIn(SYMFONY)).toEqual([
      'ANY /ping → Ping.__invoke',
      String.raw`GET /blog/{id<\d+>} → Blog.show`,
      'GET /feed → Blog.feed',
      'POST /blog/edit → Blog.edit',
    ]);
  });

  it('links requests, by path or by name', async () => {
    expect(await requestsIn(SYMFONY)).toEqual([
      'BlogTest.php:2 → POST /blog/edit',
      String.raw`BlogTest.php:3 → GET /blog/{id<\d+>}`,
    ]);
  });
});
