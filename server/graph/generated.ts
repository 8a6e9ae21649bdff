// Tells checked-in code that was generated from a schema.
import type { DeclFacts } from '../model/declaration.ts';
import { baseOf, stemOf } from '../model/paths.ts';
import { sourceNamedBy } from '../model/schema.ts';

/** Some generators leave the schema out of their headers. */
const GENERATED_NAME =
  /^(.+?)(?:_pb2(?:_grpc)?\.\w+|(?:_grpc(?:_web)?)?_pb\.(?:d\.)?[cm]?[jt]s|(?:[._]grpc)?\.pb\.\w+)$/;

/** The path by which the compiler knew the file's schema; '' if the file is not generated. */
export function schemaNameOf(path: string, module: Readonly<DeclFacts>): string {
  const named = sourceNamedBy(module);
  const stem = GENERATED_NAME.exec(baseOf(path))?.[1] ?? (named === '' ? stemOf(path) : undefined);
  return named || (stem === undefined ? '' : `${stem}.proto`);
}
