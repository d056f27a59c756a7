import { join } from 'node:path';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Runs `<name>.worker.ts`, which the build puts in a folder beside each bundle's own. */
export const startWorker = (name: string, options: WorkerOptions): Worker =>
  new Worker(join(__dirname, '..', 'workers', `${name}.worker.cjs`), options);
