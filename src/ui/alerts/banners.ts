import type { Problem } from '../../core/snapshot.ts';

/** A problem whose cause changes is a new one, and shows again. */
export const bannerKeyOf = ({ subject, message }: Problem): string => JSON.stringify([subject, message]);

export const GAUGES_HINT = 'gauges-hint';
