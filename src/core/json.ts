import { plainLine } from './text.ts';

/**
 * Tolerant readers for the CLIs' records. Their formats are not a contract, so an odd field
 * must cost only that field, where a schema would reject the whole record.
 */
export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asFields = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string | null => (typeof value === 'string' && value !== '' ? value : null);

/** Text that is fit to show. */
export const asLine = (value: unknown, limit?: number): string | null => plainLine(asText(value) ?? '', limit) || null;

export const asNumber = (value: unknown): number | null =>
  typeof value === 'number' && Number.isFinite(value) ? value : null;

const LATEST_TIME = Date.UTC(9999, 0);

/** Epoch milliseconds, from an ISO string or from a number that counts in `unit` milliseconds. */
export function asTime(value: unknown, unit = 1): number | null {
  const time = typeof value === 'string' ? Date.parse(value) : (asNumber(value) ?? 0) * unit;
  return time > 0 && time < LATEST_TIME ? time : null;
}

export function parseFields(json: string): Fields | null {
  try {
    const value: unknown = JSON.parse(json);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

/** Compares dotted versions; a missing one is older than any. */
export function isAtLeast(version: string | null, oldest: string): boolean {
  const parts = (dotted: string): number[] => dotted.split('.').map((part) => Number.parseInt(part, 10) || 0);
  const own = parts(version ?? '');
  return parts(oldest).reduce((order, part, index) => order || (own[index] ?? 0) - part, 0) >= 0;
}
