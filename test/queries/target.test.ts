import { describe, expect, it } from 'vitest';
import { finish } from '../../server/scheduler/task.ts';
import { search } from '../../server/queries/search.ts';
import { resolveTarget } from '../../server/queries/target.ts';
import { graphOf } from '../support/graph.ts';

const graph = await graphOf({
  'src/user.ts': 'export class User {\n  save() {}\n}\nexport function getUserById(id) { return id.load() }\n',
  'src/order.ts': "import { User } from './user';\nexport class Order { save() { return new User() } }\n",
  'src/user.test.ts': "import 'chai';\ntest('User', () => {});\n",
  'lib/order.ts': 'export const users = 1;\n',
});

const resolve = (target, file) => finish(resolveTarget(graph, { target, file })).id;

function failure(target, file) {
  try {
    return resolve(target, file);
  } catch ({ message, data }) {
    return { message, code: data.code, ids: (data.candidates ?? data.suggestions).map(({ id }) => id) };
  }
}

const USER = 'src/user.ts::User::class';
const SAVE = 'src/user.ts::User.save::method';

describe('a target', () => {
  it.each([
    ['User', undefined, USER],
    ['User.save', undefined, SAVE],
    ['User::save', undefined, SAVE],
    [SAVE, undefined, SAVE],
    ['src/user.ts::User.save', undefined, SAVE],
    ['save', 'src/user.ts', SAVE],
    ['save', './src/user.ts', SAVE],
    ['save', 'user.ts', SAVE],
    ['user.getUserById', undefined, 'src/user.ts::getUserById::function'],
    ['src/user.ts:2:3', undefined, SAVE],
    ['src/user.ts:2:7', undefined, SAVE],
    ['src/user.ts:2', undefined, SAVE],
    ['src/order.ts:2:43', undefined, USER],
    ['src/user.ts', undefined, 'src/user.ts::::module'],
    ['src\\user.ts', undefined, 'src/user.ts::::module'],
    ['chai', undefined, '<external>::chai::package'],
  ])('is found as %s in %s', (target, file, id) => {
    expect(resolve(target, file)).toBe(id);
  });

  it.each([
    ['save', ['src/order.ts::Order.save::method', SAVE]],
    ['order.ts', ['lib/order.ts::::module', 'src/order.ts::::module']],
  ])('is not guessed when %s is ambiguous', (target, ids) => {
    expect(failure(target)).toEqual({ code: 'ambiguous-target', ids, message: expect.stringContaining(ids[1]) });
  });

  it.each([
    ['getUserByID', undefined, 'no symbol is named "getUserByID"', 'src/user.ts::getUserById::function'],
    ['Usr.save', undefined, 'Usr.save', SAVE],
    ['User', 'lib', 'no symbol "User" in lib', USER],
    ['src/user.ts::User::function', undefined, 'in src/user.ts', USER],
    ['src/usr.ts', undefined, 'not an indexed source file', 'src/user.ts::::module'],
    ['src/user.ts:1:2', undefined, 'no symbol at src/user.ts:1:2', USER],
  ])('has near names when %s is unknown', (target, file, cause, near) => {
    const message = expect.stringContaining(cause);
    expect(failure(target, file)).toEqual({ code: 'unknown-target', message, ids: expect.arrayContaining([near]) });
  });

  it.each([
    ['src/user.ts:99:1', undefined, 'has no line 99'],
    ['src/user.ts:0:0', undefined, 'start at 1'],
    ['src/user.ts:1:30', undefined, 'no symbol at'],
    ['src/user.ts:4:46', undefined, 'could not be bound: receiver type unknown'],
    ['User', 'nowhere.ts', 'nowhere.ts is not an indexed source file'],
    ['<external>::absent::package', undefined, 'absent'],
  ])('names the cause for %s', (target, file, cause) => {
    expect(failure(target, file).message).toContain(cause);
  });
});

describe('search', () => {
  const names = (query, options) => finish(search(graph, query, options)).results.map((each) => each.qualifiedName);

  it('ranks the exact name, then prefixes, then substrings', () => {
    expect(names('User', { kind: 'class' })).toEqual(['User']);
    expect(names('User')).toEqual(['User', 'User', 'users', 'src/user.ts', 'src/user.test.ts', 'getUserById']);
  });

  it('takes qualified names and abbreviations', () => {
    expect(names('order.sa')).toEqual(['Order.save']);
    expect(names('gubi')).toEqual(['getUserById']);
  });

  it('counts what a limit leaves out', () => {
    expect(finish(search(graph, 'save', { limit: 1 }))).toMatchObject({ results: [{ name: 'save' }], total: 2 });
  });
});

it('a member is found through a second name of its type', async () => {
  const typed = await graphOf({ 'tray.h': 'typedef struct Tray_ { int slots; } Tray;\nstruct Rack { int slots; };' });
  expect(finish(resolveTarget(typed, { target: 'Tray.slots' })).id).toBe('tray.h::Tray_.slots::field');
});
