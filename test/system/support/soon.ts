import { expect } from 'vitest';

export const soon = <T>(read: () => T) => expect.poll(read, { timeout: 45_000, interval: 50 });
