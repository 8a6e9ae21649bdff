// Makes class files, jars and poms, so that the tests need no JDK.
import { crc32, deflateRawSync } from 'node:zlib';
import { onTestFinished, vi } from 'vitest';
import { tempRepo } from '../../support/process.ts';

const shorts = (...values) => Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));
const table = (items) => Buffer.concat([shorts(items.length), ...items]);

/**
 * A member is `[access, name, descriptor, signature]`, and a nesting is `[access, binary name]`.
 * A long comes first among the constants, since it takes two numbers.
 */
export function classFile({ name, access = 1, bases = ['java/lang/Object'], signature, ...parts }) {
  const { fields = [], methods = [], nestings = [], components } = parts;
  const pool = [Buffer.from([5, 0, 0, 0, 0, 0, 0, 0, 1]), Buffer.alloc(0)];
  const text = (value) =>
    pool.push(Buffer.concat([Buffer.from([1]), shorts(Buffer.byteLength(value)), Buffer.from(value)]));
  const type = (value) => pool.push(Buffer.concat([Buffer.from([7]), shorts(text(value))]));
  const attribute = (key, bytes) => Buffer.concat([shorts(text(key), 0, bytes.length), bytes]);
  const generic = (value) => (value ? [attribute('Signature', shorts(text(value)))] : []);
  const typed = ([key, descriptor, full]) => Buffer.concat([shorts(text(key), text(descriptor)), table(generic(full))]);
  const member = ([flags, ...rest]) => Buffer.concat([shorts(flags), typed(rest)]);
  const nesting = ([flags, inner]) =>
    shorts(type(inner), type(inner.replace(/\$\w+$/, '')), text(inner.split('$').at(-1)), flags);
  const body = [
    shorts(access, type(name), type(bases[0])),
    table(bases.slice(1).map((base) => shorts(type(base)))),
    table(fields.map(member)),
    table(methods.map(member)),
    table([
      attribute('InnerClasses', table(nestings.map(nesting))),
      ...generic(signature),
      ...(components ? [attribute('Record', table(components.map(typed)))] : []),
    ]),
  ];
  return Buffer.concat([shorts(0xcafe, 0xbabe, 0, 61, pool.length + 1), ...pool, ...body]);
}

const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);

/** Takes what `classFile` does, or a `name` with its `bytes`. */
export function jar(...classes) {
  const [entries, contents] = [[], []];
  for (const each of classes) {
    const [name, bytes] = [Buffer.from(`${each.name}.class`), each.bytes ?? classFile(each)];
    const packed = deflateRawSync(bytes);
    const header = Buffer.concat([
      Buffer.from([20, 0, 0, 0, 8, 0]),
      longs(0, crc32(bytes), packed.length, bytes.length, name.length),
    ]);
    const place = longs(Buffer.concat(entries).length);
    contents.push(longs(0x02014b50), Buffer.from([20, 0]), header, Buffer.alloc(10), place, name);
    entries.push(longs(0x04034b50), header, name, packed);
  }
  const [data, index] = [Buffer.concat(entries), Buffer.concat(contents)];
  return Buffer.concat([
    data,
    index,
    longs(0x06054b50, 0, classes.length * 0x10001, index.length, data.length),
    Buffer.alloc(2),
  ]);
}

/** `group:artifact:version` as elements. */
export function coordinates(spelled) {
  const parts = spelled.split(':');
  return ['groupId', 'artifactId', 'version']
    .map((tag, at) => (parts[at] ? `<${tag}>${parts[at]}</${tag}>` : ''))
    .join('');
}

/** Each is coordinates, and after a space any further elements. */
export const needs = (...all) =>
  `<dependencies>${all.map((each) => `<dependency>${each.replace(/^\S+/, coordinates)}</dependency>`).join('')}</dependencies>`;

export const pom = (spelled, body = '') => `<?xml version="1.0"?>\n<project>${coordinates(spelled)}${body}</project>`;

/** The files of one artifact in Maven's layout, from the home folder. */
export function artifact(spelled, body = '', content = '') {
  const [group, name, version] = spelled.split(':');
  const stem = `.m2/repository/${group.replaceAll('.', '/')}/${name}/${version}/${name}-${version}`;
  return { [`${stem}.pom`]: pom(spelled, body), [`${stem}.jar`]: content };
}

/** A home folder with these files, which Maven and Gradle would use until the test ends. */
export function makeHome(files) {
  const home = tempRepo(files);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ['MAVEN_ARGS', 'MAVEN_OPTS', 'GRADLE_USER_HOME']) vi.stubEnv(name, '');
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home.root);
  return home;
}
