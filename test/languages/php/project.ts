// A small PHP project for the incremental property test. The first content of each file is healthy.
const model = (body) => `<?php\nnamespace App\\Model;\n${body}\n`;
const app = (body) => `<?php\nnamespace App;\nuse App\\Model\\{User as Person, Team, Store};\n${body}\n`;

export const project = {
  'php/composer.json': [
    '{ "require": { "acme/log": "1" }, "autoload": { "psr-4": { "App\\\\": "src/" } } }',
    '{ "autoload": { "psr-4": { "App\\\\Model\\\\": "old/" } } }',
    '{',
  ],
  'php/src/Model/Named.php': [
    model('trait Named { function name() { return $this->team->label(); } }'),
    model('trait Named { function NAME(): User {} abstract function save(); }'),
    model('trait Named { use Named; }'),
  ],
  'php/src/Model/User.php': [
    model('class User { use Named; function __construct(public Team $team) {} function save() { return $this; } }'),
    model('/** @property Team $team */ class User extends \\Acme\\Log\\Base { use Named { name as save; } }'),
    model(
      'class User extends \\Illuminate\\Database\\Eloquent\\Model { function team() { return $this->hasOne(Team::class); } }',
    ),
    '<?php namespace App\\Moved; class User {}',
  ],
  'php/src/Model/Team.php': [
    model('enum Team { case Red; function label() {} /** @return User[] */ static function all() {} }'),
    model('class Team extends User { const Red = 1; static function all() { return [new Team]; } }'),
    model('class Team extends Team {}'),
  ],
  'php/src/Model/Store.php': [
    model('/** @template T */ interface Store { /** @return T */ function find(int $id); }'),
    model('interface Store { /** @return Team */ function find(); function first(); }'),
  ],
  'php/old/User.php': [model('class Unused {}'), model('class User { public $team; }'), '<?php class {'],
  'php/src/helpers.php': [
    '<?php function team(): App\\Model\\Team {} define("LIMIT", 1);',
    '<?php namespace App; function team() { return new Disk; } const LIMIT = 2;',
  ],
  'php/src/Disk.php': [
    app('/** @implements Store<Person> */ class Disk implements Store { function find($id) {} }'),
    app('class Disk extends Person implements Store { function __call($name, $arguments) {} }'),
  ],
  'php/src/main.php': [
    app(`require __DIR__ . '/helpers.php';
function main(Disk $disk) {
  $disk->find(LIMIT)->save()->name();
  foreach (Team::all() as $user) $user->team->label();
  return [new Person(team: Team::Red), team()->label(), [$disk, 'find']];
}`),
    app('function main(Store $store) { if ($store instanceof Disk) $store->find(1)->team->label(); }'),
  ],
};
