import { HOUR } from '../time.ts';
import { parseDuration, parseNumber } from '../typed.ts';

// What cannot be read becomes a value that no choice allows, so that the check of the choices names the field.
const UNREADABLE = -1;

export const hoursFrom = (typed: string): number => (parseDuration(typed, HOUR) ?? UNREADABLE * HOUR) / HOUR;

export const countFrom = (typed: string): number => parseNumber(typed) ?? UNREADABLE;
