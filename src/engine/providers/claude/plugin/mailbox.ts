import { chmodSync, mkdirSync, renameSync, rmSync, unlinkSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Fields } from '../../../../core/json.ts';
import { type RegistryEntry, registryEntryOf } from '../../../../core/providers/claude/registry.ts';
import type { Request } from '../../../../core/snapshot.ts';
import { MINUTE, SECOND } from '../../../../core/time.ts';
import { namesIn, orNull, readFields, statOf } from '../../../../system/files.ts';
import { isRunning } from '../../../../system/processes/processes.ts';
import { waitFor } from '../../../../system/wait-for.ts';
import { dataFolder } from '../../../store/data-folder.ts';

/** What a hook leaves in the mailbox to say that it is there. Files outlast a restart of the app, where a connection would not. */
export interface Hook {
  /** Unique, and the start of the name of each of its files. */
  name: string;
  sessionId: string;
  pid: number;
  startedAt: number;
  cliPid: number;
  /** The CLI's file in the registry. */
  registry: string;
  /** Set for a hook that was started by a request; any other waits to wake its session. */
  asked?: {
    request: Request;
    subject: string;
    transcript: string;
    /** When the CLI began the wait in which the hook takes an answer. Null for a hook that left at once. */
    waitBegan: number | null;
  };
}

const TAKEN_WITHIN = 3 * SECOND;
/** A prompt opens this close to the start of its hook. */
export const PROMPT_LAG = 2 * SECOND;

const folder = (): string => join(dataFolder(), 'hooks');
const pathOf = (name: string): string => join(folder(), name);
const names = (): string[] => namesIn(folder()) ?? [];

function makeFolder(): void {
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  chmodSync(folder(), 0o700);
}

function put(name: string, content: object): void {
  makeFolder();
  writeFileSync(pathOf(`${name}.draft`), JSON.stringify(content), { mode: 0o600 });
  renameSync(pathOf(`${name}.draft`), pathOf(name));
}

/** Of two processes that remove one file, only one succeeds. */
const claim = (name: string): boolean => orNull(() => unlinkSync(pathOf(name))) !== null;

export const announce = (hook: Hook): void => put(`${hook.name}.json`, hook);

export const withdraw = (hook: Hook): boolean => claim(`${hook.name}.json`);

export const isAnnounced = (hook: Hook): boolean => statOf(pathOf(`${hook.name}.json`)) !== null;

/** Oldest first. Without an id, those of every session. */
export const hooksOf = (sessionId = ''): Hook[] =>
  names()
    .filter((name) => name.startsWith(sessionId) && name.endsWith('.json'))
    .flatMap((name) => (readFields(pathOf(name)) as Hook | null) ?? [])
    .filter((hook) => typeof hook.registry === 'string' && (sessionId === '' || hook.sessionId === sessionId))
    .sort((a, b) => a.startedAt - b.startedAt || a.pid - b.pid);

/** Changes when a hook comes, goes or dies. */
export const mailboxSignature = (): string =>
  names()
    .filter((name) => name.endsWith('.json'))
    .map((name) => `${name} ${isRunning(Number(name.split('.')[1]))}`)
    .join();

export const registryFile = (root: string, pid: number): string => join(root, 'sessions', `${pid}.json`);

export const entryIn = (registry: string): RegistryEntry | null => registryEntryOf(readFields(registry) ?? {});

/** What the hook's CLI says of itself. Null once it has exited, or has gone on to another conversation. */
export function cliOf({ registry, cliPid, sessionId }: Hook): RegistryEntry | null {
  const entry = entryIn(registry);
  return entry?.sessionId === sessionId && isRunning(cliPid) ? entry : null;
}

/** When the CLI began to show a prompt, if it shows one. */
export const waitOf = (cli: RegistryEntry | null): number | null =>
  cli?.status === 'approval' || cli?.status === 'question' ? cli.statusSince : null;

/** Calls back at each change in the mailbox, and also on a timer for all that raises no event. */
export function watchMailbox(listener: () => void, every: number): () => void {
  const watcher = orNull(() => {
    makeFolder();
    return watch(folder(), listener).on('error', () => {});
  });
  const timer = setInterval(listener, every);
  return () => {
    watcher?.close();
    clearInterval(timer);
  };
}

/** Whether the hook took the letter. If not, it never will. */
export async function handOver(hook: Hook, letter: object): Promise<boolean> {
  const name = `${hook.name}.${crypto.randomUUID()}.letter`;
  put(name, letter);
  await waitFor(() => !statOf(pathOf(name)) || !isAnnounced(hook), TAKEN_WITHIN);
  return !claim(name);
}

/** The hook's side. Resolves with the first letter, or with null once `state` says that the hook's time is over. */
export function awaitLetter(
  hook: Hook,
  state: () => Promise<'open' | 'paused' | 'over'>,
  every: number,
): Promise<Fields | null> {
  return new Promise((resolve) => {
    let isDone = false;
    const look = async (): Promise<void> => {
      const now = await state().catch(() => 'over');
      if (isDone || now === 'paused') return;
      const name =
        now === 'open' && names().find((each) => each.startsWith(`${hook.name}.`) && each.endsWith('.letter'));
      const letter = name ? readFields(pathOf(name)) : null;
      if (now === 'open' && !(name && letter && claim(name))) return;
      isDone = true;
      stop();
      withdraw(hook);
      resolve(letter);
    };
    const stop = watchMailbox(() => void look(), every);
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
      process.once(signal, () => {
        withdraw(hook);
        process.exit(0);
      });
    }
    announce(hook);
    void look();
  });
}

/** Removes what killed processes left, and the text of requests that no longer wait. */
export function sweep(): void {
  const now = Date.now();
  for (const hook of hooksOf()) {
    const mayShow = now - hook.startedAt < PROMPT_LAG || waitOf(cliOf(hook)) !== null;
    if (hook.asked?.waitBegan === null ? !mayShow : !isRunning(hook.pid)) withdraw(hook);
  }
  for (const name of names().filter((each) => !each.endsWith('.json'))) {
    if (now - (statOf(pathOf(name))?.mtimeMs ?? now) > MINUTE) orNull(() => rmSync(pathOf(name)));
  }
}
