import { expect, it } from 'vitest';
import { cases } from '../../gates/marks.ts';
import { check } from '../../support/fixture.ts';

const MODELS = String.raw`
    //- app/Post.php
    <?php
    namespace App;
    use Illuminate\Database\Eloquent\{Model, Casts\Attribute, Relations\BelongsTo};
    class Post extends Model {
      function «=author»author(): BelongsTo { return $this->belongsTo(User::class); }
      function «=live»scopeLive($query) {}
      function «=slug»getUrlSlugAttribute() {}
      protected function «=intro»shortIntro(): Attribute {}
      function «=publish»publish() {}
    }
    //- app/User.php
    <?php
    namespace App;
    class User extends \Illuminate\Foundation\Auth\User {
      function «=posts»posts() { return $this->hasMany(Post::class); }
      function «=ban»ban() {}
    }`;

it('finds the scopes, accessors and relations of models', async () => {
  const { graph, id } = await check(`${MODELS}
    //- app/use.php
    <?php
    namespace App;
    function f(User $user, $any) {
      Post::where('a', 1)->«live»live()->firstOrFail()->«author»author->«ban»ban();
      foreach ($user->«posts»posts as $post) $post->«slug»url_slug . $post->«intro»short_intro . $post->title;
      $user->«posts»posts()->«live»live()->get()->each(fn ($post) => $post->«publish»publish());
      Post::«live»live()->when($any, fn ($query) => $query->«live»live())->first()->«publish»publish();
      $any->«?»live(); $post->«?»unheardOf();
    }
  `);
  expect(graph.incoming(id('slug')).map(({ kind }) => kind)).toEqual(['calls']);
});

it('follows facades and the container', () =>
  check(String.raw`
    //- app/Cart.php
    <?php
    namespace App;
    class Cart { function «=total»total() {} }
    class Basket extends \Illuminate\Support\Facades\Facade {
      protected static function getFacadeAccessor(): string { return Cart::class; }
    }
    //- app/use.php
    <?php
    use App\{Basket, Cart};
    Basket::«total»total(); app(Cart::class)->«total»total(); app()->make(Cart::class)->«total»total();
    collect([new Cart])->map(fn ($cart) => $cart)->first()->«total»total();
  `));

cases('a change in Laravel', (api, use) => ({ 'api.php': `<?php\n${api}\n`, 'use.php': `<?php\n${use}\n` }), [
  [
    'breaks the route of a method that is renamed',
    String.raw`class Posts extends Illuminate\Routing\Controller { function list() { return 1; } }`,
    ['list', 'all'],
    `Route::get('/posts', [Posts::class, 'list']); // !renamed`,
  ],
  [
    "doubts what may be a column or the framework's",
    String.raw`use Illuminate\Database\Eloquent\Model;
class Post extends Model { function tags() { return $this->hasMany(Post::class); } function getRouteKey() {} }`,
    [/\{ function tags.*/, '{}'],
    `function f(Post $post) {
  $post->tags; // !possible
  $post->getRouteKey(); // !possible
}`,
  ],
  [
    'breaks the call of a method that a model loses',
    String.raw`class Post extends Illuminate\Database\Eloquent\Model { function publish() {} }`,
    ['function publish() {}', ''],
    'Post::first()->publish(); // !removed',
  ],
]);
