import { parentPort, workerData } from 'node:worker_threads';
import { takeReport } from './take-report.ts';

const tell = (message: unknown): void => parentPort?.postMessage(message);

takeReport(workerData, tell).then(tell);
