// What generated code calls a declaration. A site that spells one of these and is not bound may mean it.
import type { Decl } from '../../graph/source-file.ts';
import { unique } from '../../model/collections.ts';
import { camelCase, capitalised, pascalCase, uncapitalised } from '../../model/schema.ts';
import { chainOf } from '../../resolve/schemas/names.ts';

const snakeCase = (name: string): string =>
  name.replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();

/** Each pattern with the name in place of its star. */
const around = (name: string, patterns: string): string[] => patterns.split(' ').map((each) => each.replace('*', name));

function namesOf(decl: Decl): string[] {
  const { name } = decl;
  switch (decl.kind) {
    case 'field':
      return [
        camelCase(name),
        ...around(pascalCase(name), '* Get* Has* Clear* get* set* has* clear* add* addAll* put* putAll* *Case'),
        ...around(pascalCase(name), 'get*List set*List get*Count get*Map get*Builder get*Value get*Case'),
        ...around(capitalised(camelCase(name)), '* Get*'),
        ...around(name.toLowerCase(), '* set_* has_* clear_* add_* mutable_* set_allocated_* release_* *_size *_case'),
      ];
    case 'method':
      return [uncapitalised(name), snakeCase(name), ...around(pascalCase(name), '* *Async Async* PrepareAsync*')];
    case 'interface':
      return around(
        name,
        '*Client *Server *Stub *Servicer *Grpc *Service New*Client Register*Server Unimplemented*Server',
      );
    case 'enum-member':
      return [
        chainOf(decl).join('_'),
        [...chainOf(decl.parent!.parent!), name].join('_'),
        pascalCase(name.toLowerCase()),
      ];
    default:
      return [chainOf(decl).join('_'), `${name}Schema`];
  }
}

export const generatedNames = (decl: Decl): string[] => (decl.parent ? unique([decl.name, ...namesOf(decl)]) : []);
