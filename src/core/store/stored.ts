import * as z from 'zod/mini';
import { asFields, type Fields } from '../json.ts';
import { failure, type Message } from '../messages/message.ts';
import { isSame } from '../same.ts';
import { brokenRule, type Path } from './rules.ts';

type Schema = z.core.$ZodType;

/** A new value for one place in a file. `undefined` removes it. */
export type Edit = [path: Path, value: unknown];

const definitionOf = (schema: Schema): z.core.$ZodTypes['_zod']['def'] => (schema as z.core.$ZodTypes)._zod.def;
const isFields = (value: unknown): value is Fields => asFields(value) === value;

/** Reads what was stored. A bad value, entry or key costs only itself, and is named in `faults`. */
export function decode(schema: Schema, stored: unknown, usual: unknown, faults: Message[], path: Path = []): unknown {
  if (stored === undefined) return structuredClone(usual);
  const definition = definitionOf(schema);
  const entryOf = (entrySchema: Schema, entry: unknown, place: PropertyKey): unknown[] => {
    const parsed = z.safeParse(entrySchema, entry);
    if (!parsed.success) faults.push({ code: 'entry-ignored', cause: brokenRule(parsed.error, [...path, place]) });
    return parsed.success ? [parsed.data] : [];
  };
  if (definition.type === 'object' && isFields(stored)) {
    const { shape } = definition;
    for (const key of Object.keys(stored)) {
      const isKnown = Object.hasOwn(shape, key) || (path.length === 0 && key === 'version');
      if (!isKnown) faults.push({ code: 'unknown-key', key: [...path, key].join('.') });
    }
    const fields = Object.entries(shape).map(([key, field]) => [
      key,
      decode(field, stored[key], asFields(usual)[key], faults, [...path, key]),
    ]);
    return Object.fromEntries(fields);
  }
  if (definition.type === 'array' && Array.isArray(stored))
    return stored.flatMap((entry, index) => entryOf(definition.element, entry, index));
  if (definition.type === 'record' && isFields(stored)) {
    const entries = Object.entries(stored).flatMap(([key, entry]) =>
      entryOf(definition.valueType, entry, key).map((value) => [key, value]),
    );
    return Object.fromEntries(entries);
  }
  const parsed = z.safeParse(schema, stored);
  if (parsed.success) return parsed.data;
  faults.push({ code: 'value-ignored', cause: brokenRule(parsed.error, path) });
  return structuredClone(usual);
}

function checked(schema: Schema, value: unknown, path: Path): unknown {
  const parsed = z.safeParse(schema, value);
  if (parsed.success) return parsed.data;
  throw failure(brokenRule(parsed.error, path));
}

/** The field by which an entry is known again after it has changed. */
const nameOf = (entry: unknown): unknown => {
  const { id, name, path, model } = asFields(entry);
  return id ?? name ?? path ?? model;
};

/** The changed list, with each entry as its owner wrote it, and with those that were not understood where they stood. */
function mergeList(schema: Schema, element: Schema, stored: unknown[], wanted: unknown, path: Path): unknown[] {
  const entries = stored.map((raw) => ({ raw, parsed: z.safeParse(element, raw) }));
  const understood = entries.filter(({ parsed }) => parsed.success);
  const merged = (checked(schema, wanted, path) as unknown[]).map((entry) => {
    const name = nameOf(entry);
    const same = understood.find(({ parsed }) =>
      name === undefined ? isSame(parsed.data, entry) : nameOf(parsed.data) === name,
    );
    if (!same) return entry;
    if (isSame(same.parsed.data, entry)) return same.raw;
    const unknown = Object.entries(asFields(same.raw)).filter(
      ([key]) => !Object.hasOwn(asFields(same.parsed.data), key),
    );
    return { ...Object.fromEntries(unknown), ...asFields(entry) };
  });
  for (const [index, { raw, parsed }] of entries.entries()) if (!parsed.success) merged.splice(index, 0, raw);
  return merged;
}

interface Change {
  stored: unknown;
  before: unknown;
  after: unknown;
}

/**
 * What to write so that only the change is stored, and nothing else is lost. Throws the rule that a new value breaks.
 * `chosen` is the dotted key of a value to write even if it reads as unchanged, as a bad one does when its default is chosen.
 */
export function editsFor(schema: Schema, { stored, before, after }: Change, chosen?: string, path: Path = []): Edit[] {
  const definition = definitionOf(schema);
  const isChosen = `${chosen}.`.startsWith(path.map((key) => `${String(key)}.`).join('')) && chosen !== undefined;
  if (isSame(before, after) && !isChosen) return [];
  const within = (field: Schema, key: string): Edit[] =>
    editsFor(
      field,
      { stored: asFields(stored)[key], before: asFields(before)[key], after: asFields(after)[key] },
      chosen,
      [...path, key],
    );
  if (definition.type === 'object' && isFields(after)) {
    const edits = Object.entries(definition.shape).flatMap(([key, field]) => within(field, key));
    // What stands in a group's place must go before anything can be put into the group.
    return stored === undefined || isFields(stored) ? edits : [[path, {}], ...edits];
  }
  if (definition.type === 'array' && Array.isArray(stored))
    return [[path, mergeList(schema, definition.element, stored, after, path)]];
  if (definition.type === 'record') {
    const unknown = Object.entries(asFields(stored)).filter(([key]) => !Object.hasOwn(asFields(before), key));
    return [[path, { ...Object.fromEntries(unknown), ...asFields(checked(schema, after, path)) }]];
  }
  return [[path, checked(schema, after, path)]];
}
