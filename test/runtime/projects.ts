// The small projects that the languages keep for these tests: each path with its alternative contents.
import fs from 'node:fs';
import path from 'node:path';

const languages = path.resolve(import.meta.dirname, '../languages');
const names = fs.readdirSync(languages).filter((name) => fs.existsSync(path.join(languages, name, 'project.ts')));

export const PROJECTS = Object.fromEntries(
  await Promise.all(names.map(async (name) => [name, (await import(`../languages/${name}/project.ts`)).project])),
);

export const MIXED = Object.assign({}, ...Object.values(PROJECTS));

export const healthy = (project) => Object.fromEntries(Object.entries(project).map(([file, [text]]) => [file, text]));
