import type { MadeUpSession, SessionOptions } from './jsonl/made-up-session.ts';

/** Starts a made-up session in that root, written as the provider's CLI would write it. */
export type DemoWriter = (root: string, options: SessionOptions) => MadeUpSession;
