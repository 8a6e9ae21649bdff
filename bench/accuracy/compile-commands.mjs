// The compilation database of a C or C++ corpus. As a command, prints it, for servers that need one:
//   node compile-commands.mjs [--from DIR] --corpus NAME > DIR/compile_commands.json
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { corpusOptions, layOut, listFiles, selectCorpora } from './corpus.mjs';
import { unpacked } from './packages.mjs';

export function compileCommands({ compile: { units, skip, flags, headers = [] } }, root) {
  const includes = headers.flatMap((id) => ['-isystem', `${unpacked(id)}/usr/include`]);
  return listFiles(root)
    .filter((file) => new RegExp(units).test(file) && !new RegExp(skip).test(file))
    .map((file) => ({
      directory: root,
      file,
      arguments: [
        ...(file.endsWith('.c') ? ['clang', '-std=gnu11'] : ['clang++', '-std=gnu++17']),
        ...flags.split(' '),
        ...includes,
        file,
      ],
    }));
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const corpora = selectCorpora(parseArgs({ options: corpusOptions }).values).filter(({ compile }) => compile);
  console.log(
    JSON.stringify(
      corpora.flatMap((corpus) => compileCommands(corpus, layOut(corpus))),
      null,
      2,
    ),
  );
}
