import { parentPort, workerData } from 'node:worker_threads';
import { scanShare } from './scan-share.ts';

scanShare(workerData).then((results) => parentPort?.postMessage(results));
