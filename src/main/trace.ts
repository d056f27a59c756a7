import { debuglog } from 'node:util';

const log = debuglog('agent-island');

/** `NODE_DEBUG=agent-island` prints these moments with their times, for benchmarks and bug reports. */
export const trace = (event: string, detail = ''): void => log('%s %d %s', event, Date.now(), detail);

export const isTracing = log.enabled;
