import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../server/config/config.ts';
import { matchGlobs } from '../../server/config/globs.ts';

const RULE = '[[rule]]\nname = "a"\nkind = "forbid-dependency"\nfrom = "ui"\nto = "db"\n';

describe('knockon.toml', () => {
  it('has defaults', () => {
    expect(parseConfig(undefined)).toMatchObject({ index: { exclude: [] }, rule: [], suppress: {} });
    const { rule } = parseConfig(`${RULE}[[rule]]\nname = "b"\nkind = "max-fan-in"\nthreshold = 3`);
    expect(rule).toMatchObject([{ severity: 'error', from: ['ui'] }, { severity: 'warning' }]);
  });

  it.each([
    ['broken syntax', '[index]\nexclude = [\n= 1', 'knockon.toml:3: Invalid TOML'],
    ['an unknown table', '# note\n\n[indx]\nexclude = []', 'knockon.toml:3: unknown key "indx"'],
    ['an unknown key', `${RULE}\n${RULE.replace('"a"', '"b"')}form = "x"`, ':12: unknown key "form" in rule'],
    ['a missing key', `${RULE}[[rule]]\nname = "b"\nkind = "layers"`, ':6: rule.layers is missing'],
    ['a missing glob', RULE.replace('to = "db"', ''), ':1: rule.to is missing'],
    ['an unknown kind', '[[rule]]\nname = "a"\nkind = "lasers"', ':3: rule.kind: Unknown kind "lasers". Expected'],
    ['a bad severity', `${RULE}severity = "fatal"`, ':6: rule.severity'],
    ['a bad glob', '[index]\nexclude = [\n  "ok/**",\n  "src/[a",\n]', ':4: index.exclude: bad glob "src/[a"'],
    ['too many stars', RULE.replace('"ui"', '"*a*a*a*a*b"'), 'more than 3 of "*" besides the first in each name'],
    ['an open brace', RULE.replace('"ui"', '"{a,b"'), ':4: rule.from: bad glob'],
    ['a bad pattern', '[[rule]]\nname="a"\nkind="naming-convention"\nsymbols="*"\nmatches="("', ':5: rule.matches'],
    ['a name used twice', RULE + RULE, ':7: rule.name: another rule is already named "a"'],
    ['a suppression with no reason', '[suppress]\n"a" = "why"\n"b" = " "', ':3: suppress.b: needs a reason'],
    ['a key after a long string', `${RULE}description = """\n[[rule]]\nx = 1\n"""\nx = 1`, ':10: unknown key "x"'],
    ['a BOM and CRLF', '\uFEFF[index]\r\n\r\nx = 1\r\n', ':3: unknown key "x" in index'],
  ])('reports %s with its line', (_, text, message) => {
    expect(() => parseConfig(text)).toThrow(message);
  });

  it('matches what is inside a directory, and takes exceptions', () => {
    const paths = ['src/ui/a.ts', 'src/ui/.b/c.ts', 'src/ui/a.test.ts', 'src/uix/a.ts', 'app/[id]/page.ts'];
    expect(paths.filter(matchGlobs(['./src/ui/', '!**/*.test.ts']))).toEqual(paths.slice(0, 2));
    expect(paths.filter(matchGlobs(['app/[id]']))).toEqual(['app/[id]/page.ts']);
  });
});
