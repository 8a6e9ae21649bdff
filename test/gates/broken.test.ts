import { describe, expect, it } from 'vitest';
import { findBroken } from '../../server/gates/diff/broken.ts';
import { summarise } from '../../server/gates/diff/summaries.ts';
import { finish } from '../../server/scheduler/task.ts';
import { at, comparisonOf, diffOf, RENAME_EMAIL, USERS } from './support.ts';

const brokenOf = async (edits, files = USERS) => (await diffOf(files, edits)).broken.map(at);

describe('a broken site', () => {
  it('is found behind an alias, with the symbol that it was bound to', async () => {
    const { broken, complete } = await diffOf(USERS, RENAME_EMAIL);
    expect(broken).toMatchObject([
      {
        file: 'src/mail.ts',
        line: 3,
        column: 23,
        endColumn: 28,
        symbol: 'src/user.ts::User.email::field',
        now: 'src/user.ts::User.address::field',
        message: 'User.email was renamed to User.address',
      },
    ]);
    expect(complete).toBe(true);
  });

  it('is not a consumer that was updated or deleted', async () => {
    expect(await brokenOf({ ...RENAME_EMAIL, 'src/mail.ts': ['email', 'address'] })).toEqual([]);
    expect(await brokenOf({ ...RENAME_EMAIL, 'src/mail.ts': undefined })).toEqual([]);
  });

  it.each([
    ['lines were added above it', [/^/, '// a\n// b\n'], 'src/mail.ts:5:23'],
    ['its line was edited', ['return fetchUser(1).email', 'return String(fetchUser(22).email)'], 'src/mail.ts:3:31'],
    ['its function was renamed', ['send', 'post'], 'src/mail.ts:3:23'],
    [
      'its line went into another function',
      ['send() {', 'send() { return to(); }\nfunction to(x = 1) {'],
      'src/mail.ts:4:23',
    ],
  ])('is left behind in a file where %s', async (_, change, expected) => {
    expect(await brokenOf({ ...RENAME_EMAIL, 'src/mail.ts': change })).toEqual([expected]);
  });

  it('is left behind in a renamed file', async () => {
    const edits = { ...RENAME_EMAIL, 'src/mail.ts': undefined, 'src/post.ts': USERS['src/mail.ts'] };
    expect(await brokenOf(edits)).toEqual(['src/post.ts:3:23']);
  });

  it('is not one that never bound', async () => {
    const files = { ...USERS, 'src/x.ts': 'export const f = (x) => x.email;\n' };
    const { broken, possible } = await diffOf(files, { ...RENAME_EMAIL, 'src/x.ts': [/^/, '\n'] });
    expect(broken.map(at)).toEqual(['src/mail.ts:3:23']);
    expect(possible.map(at)).toEqual(['src/x.ts:2:27']);
  });

  it('is the key of a literal that names no member any more', async () => {
    expect(await brokenOf({ 'src/user.ts': ['  email: string;\n', ''] })).toEqual([
      'src/mail.ts:3:23',
      'src/user.ts:5:16',
    ]);
  });

  it('is every site behind a broken re-export, but not a member that still exists', async () => {
    const { broken, possible } = await diffOf(USERS, { 'src/user.ts': ['load', 'get'] });
    expect(broken.map(at)).toEqual(
      expect.arrayContaining(['src/index.ts:1:10', 'src/mail.ts:1:10', 'src/mail.ts:3:10']),
    );
    expect(new Set(broken.map(({ symbol }) => symbol))).toEqual(new Set(['src/user.ts::load::function']));
    expect(possible.map(at)).toEqual(['src/mail.ts:3:23']);
  });

  it.each([
    ['deleted', {}, 'removed'],
    ['renamed', { 'src/model.ts': USERS['src/user.ts'] }, 'moved'],
  ])('is an import of a %s file', async (_, edits, cause) => {
    const { broken } = await diffOf(USERS, { 'src/user.ts': undefined, ...edits });
    expect(broken).toContainEqual(
      expect.objectContaining({ file: 'src/index.ts', symbol: 'src/user.ts::::module', cause }),
    );
  });

  it('is not a consumer of a file that moved along with its imports', async () => {
    const edits = { 'src/user.ts': undefined, 'src/model.ts': USERS['src/user.ts'], 'src/index.ts': ['user', 'model'] };
    expect(await brokenOf(edits)).toEqual([]);
  });

  it('is a use of what is no longer exported', async () => {
    const { broken } = await diffOf(USERS, { 'src/user.ts': ['export function', 'function'] });
    expect(broken).toContainEqual(expect.objectContaining({ file: 'src/index.ts', column: 10, cause: 'unreachable' }));
  });

  it('is a call with an impossible number of arguments', async () => {
    const { broken } = await diffOf(USERS, { 'src/user.ts': ['load(id: number', 'load(id: number, deep: boolean'] });
    expect(broken).toMatchObject([{ file: 'src/mail.ts', line: 3, column: 10, cause: 'arity' }]);
    expect(await brokenOf({ 'src/user.ts': ['load(id: number', 'load(id: number, deep?: boolean'] })).toEqual([]);
  });

  it('is not one whose receiver only became unknown', async () => {
    const { broken, possible, complete } = await diffOf(USERS, { 'src/user.ts': ['): User', '): any'] });
    expect(broken).toEqual([]);
    expect(possible.map(at)).toContain('src/mail.ts:3:23');
    expect(complete).toBe(false);
  });

  it('is a member that was inherited from a base that is gone', async () => {
    const files = {
      'base.ts': 'export class Base { close() {} }\nexport const make = (): Base => null!;',
      'sub.ts': `import { Base } from './base';\nexport class Sub extends Base {}`,
      'a.ts': `import { Sub } from './sub';\nnew Sub().close();`,
      'b.ts': `import { make } from './base';\nmake().close();`,
    };
    const { broken, possible } = await diffOf(files, { 'base.ts': ['Base', 'Root'] });
    expect(broken.map(at)).toEqual(['a.ts:2:11', 'base.ts:2:25', 'sub.ts:1:10', 'sub.ts:2:26']);
    expect(possible.map(at)).toEqual(['b.ts:2:8']);
  });

  it('is a use, through a barrel, of what was in a deleted file', async () => {
    expect(await brokenOf({ 'src/user.ts': undefined })).toEqual(
      expect.arrayContaining(['src/mail.ts:1:10', 'src/mail.ts:3:10']),
    );
  });

  it('is found in Go, across files of a package', async () => {
    const files = {
      'go.mod': 'module example.com/m\n',
      'a.go': 'package m\n\ntype T struct{ Name string }\n\nfunc New() *T { return &T{} }\n',
      'b.go': 'package m\n\nfunc name() string { return New().Name }\n',
    };
    expect(await brokenOf({ 'a.go': ['Name', 'Title'] }, files)).toEqual(['b.go:3:35']);
    const moved = { 'a.go': [/func New.*/, ''], 'b.go': [/$/, '\nfunc New() *T { return &T{} }\n'] };
    expect(await brokenOf(moved, files)).toEqual([]);
  });
});

describe('an implementation', () => {
  const TS = {
    'shape.ts': 'export interface Shape { area(): number; label?(): string }',
    'box.ts': `import type { Shape } from './shape';\nexport class Box implements Shape {\n  area() { return 1; }\n  label() { return ''; }\n}`,
  };
  const GO = {
    'go.mod': 'module example.com/m\n',
    'shape.go': 'package m\n\ntype Shape interface {\n\tArea() int\n\tSides() int\n}\n',
    'box.go':
      'package m\n\ntype Box struct{}\n\nfunc (Box) Area() int { return 1 }\nfunc (Box) Sides() int { return 4 }\n',
    'use.go': 'package m\n\nfunc New() Shape { return Box{} }\n',
  };

  it('is broken when a member that it needs is renamed on one side', async () => {
    expect(await brokenOf({ 'shape.ts': ['area', 'size'] }, TS)).toEqual(['box.ts:3:3']);
    expect(await brokenOf({ 'box.ts': ['area', 'size'] }, TS)).toEqual(['box.ts:2:29']);
    expect(await brokenOf({ 'shape.go': ['Area', 'Size'] }, GO)).toEqual(['use.go:3:6']);
    expect(await brokenOf({ 'box.go': [/func .*Area.*/, ''] }, GO)).toEqual(['use.go:3:6']);
  });

  it("is broken when it was used as a library's interface", async () => {
    const files = {
      ...GO,
      'err.go': 'package m\n\nfunc (Box) Error() string { return "" }\nfunc fail() error { return Box{} }\n',
    };
    expect((await diffOf(files, { 'err.go': ['Error', 'Text'] })).broken).toMatchObject([
      { line: 4, cause: 'unimplemented', message: 'Box does not implement error.Error' },
    ]);
  });

  it('is not broken by a rename of what it never had', async () => {
    const files = { ...GO, 'box.go': 'package m\n\ntype Box struct{}\n' };
    expect(await brokenOf({ 'shape.go': ['Area', 'Size'] }, files)).toEqual([]);
  });

  it('is sound when both sides change, the member is optional or dropped, or nothing relies on it', async () => {
    expect(await brokenOf({ 'shape.ts': ['area', 'size'], 'box.ts': ['area', 'size'] }, TS)).toEqual([]);
    expect(await brokenOf({ 'shape.ts': ['label', 'title'] }, TS)).toEqual([]);
    expect(await brokenOf({ 'shape.ts': ['area(): number;', ''] }, TS)).toEqual([]);
    expect(await brokenOf({ 'shape.go': ['Area', 'Size'], 'use.go': undefined }, GO)).toEqual([]);
  });
});

describe('a half-typed file', () => {
  const text = USERS['src/user.ts'];

  it('breaks nothing, wherever a token is missing its other half', async () => {
    const cuts = [...text.matchAll(/[{}()]/g)].flatMap(({ index }) => [
      text.slice(0, index) + text.slice(index + 1),
      ...('{('.includes(text[index]) ? [text.slice(0, index + 1)] : []),
    ]);
    for (const cut of cuts) {
      const { broken, changes, possible } = await diffOf(USERS, { 'src/user.ts': cut });
      expect(broken, cut).toEqual([]);
      expect(
        changes.filter(({ change }) => change === 'removed'),
        cut,
      ).toEqual([]);
      expect(possible, cut).toContainEqual(
        expect.objectContaining({ reason: expect.stringContaining('syntax error') }),
      );
    }
  });

  it('does not hide a rename made elsewhere in it', async () => {
    const edited = `${text.replaceAll('email', 'address')}\nconst half = (1 + ;\n`;
    expect(await brokenOf({ 'src/user.ts': edited })).toEqual(['src/mail.ts:3:23']);
  });

  it('does not hide a break in other files', async () => {
    expect(await brokenOf({ ...RENAME_EMAIL, 'src/new.ts': 'function (' })).toEqual(['src/mail.ts:3:23']);
  });

  it('may be a config', async () => {
    const files = {
      ...USERS,
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
      'main.ts': `import { load } from '@/user';\nload(1);\n`,
    };
    const { broken, complete } = await diffOf(files, { 'tsconfig.json': '{ "compilerOptions": { "pa' });
    expect({ broken, complete }).toEqual({ broken: [], complete: false });
  });
});

describe('a summary', () => {
  const summariesOf = async (edits) => {
    const comparison = await comparisonOf(USERS, edits);
    return summarise(comparison, finish(findBroken(comparison)).broken).map((each) => `${at(each)} ${each.message}`);
  };

  it('stands at the new name', async () => {
    expect(await summariesOf(RENAME_EMAIL)).toEqual([
      'src/user.ts:3:3 User.email was renamed to User.address: 1 site broken in 1 file',
    ]);
  });

  it('stands at the container of a removed member, and where a removed function was', async () => {
    expect(await summariesOf({ 'src/user.ts': ['  email: string;\n', ''] })).toEqual([
      'src/user.ts:1:18 User.email was removed: 2 sites broken in 2 files',
    ]);
    expect(await summariesOf({ 'src/user.ts': [/^([^]*)export function[^]*/, '\n$1'] })).toEqual([
      expect.stringMatching(/^src\/user.ts:6:1 load was removed/),
    ]);
  });
});
