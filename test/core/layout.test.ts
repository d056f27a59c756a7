import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { PROVIDERS } from '../../src/engine/providers/index.ts';

const SOURCE = join(import.meta.dirname, '../../src');
const LAYERS = readdirSync(SOURCE);
const partsOf = (path) => relative(SOURCE, path).split(sep);

const FILES = readdirSync(SOURCE, { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => ({
    path: join(SOURCE, name),
    parts: name.split(sep),
    text: readFileSync(join(SOURCE, name), 'utf8'),
  }));

test.for(LAYERS)('%s has at most a dozen loose files', (layer) => {
  expect(FILES.filter(({ parts }) => parts[0] === layer && parts.length === 2).length).toBeLessThanOrEqual(12);
});

test.for(LAYERS)('no two folders of %s import each other', (layer) => {
  const edges = new Set();
  for (const { path, parts, text } of FILES.filter(({ parts }) => parts[0] === layer && parts.length > 2)) {
    for (const [, name] of text.matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
      const target = partsOf(join(dirname(path), name));
      if (target[0] === layer && target.length > 2 && target[1] !== parts[1]) edges.add(`${parts[1]} ${target[1]}`);
    }
  }
  expect([...edges].filter((edge) => edges.has(edge.split(' ').reverse().join(' ')))).toEqual([]);
});

test("nothing outside a provider's own folders names it, but for the one list", () => {
  const named = new RegExp(`\\b(${PROVIDERS.map(({ id }) => id).join('|')})(?![a-z])`, 'i');
  const isOwn = ({ parts: [, folder, own] }) =>
    folder === 'providers' && (own === 'index.ts' || PROVIDERS.some(({ id }) => id === own));
  // Prices go by the names of models, some of which are also those of agents.
  const code = (text) =>
    text.replace(/\/\*.*?\*\/|\/\/ .*?$|Math\.PI|'-F', 'pi'|^const (FAMILY|BEDROCK_NAME) .*?$/gms, '');
  expect(
    FILES.filter((file) => !isOwn(file) && named.test(code(file.text))).map(({ parts }) => parts.join('/')),
  ).toEqual([]);
});
