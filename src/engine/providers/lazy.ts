import type { LiveProbe, SessionStore } from './provider.ts';

/** Loads at the first call of `use`. `loaded` is for what cannot wait, and has nothing to say before that. */
function onFirstUse<Part>(load: () => Promise<Part>): { loaded?: Part; use(): Promise<Part> } {
  let loading: Promise<Part> | undefined;
  const lazy: { loaded?: Part; use(): Promise<Part> } = {
    use: () => (loading ??= load().then((part) => (lazy.loaded = part))),
  };
  return lazy;
}

/** A store whose code is loaded only once its agent's folder is found. */
export function lazyStore(load: () => Promise<SessionStore>): SessionStore {
  const store = onFirstUse(load);
  return {
    changed: async (since, thorough) => (await store.use()).changed(since, thorough),
    find: async (isWanted) => (await store.use()).find(isWanted),
    read: async (id) => (await store.use()).read(id),
    subagentsOf: async (id, since) => (await store.loaded?.subagentsOf?.(id, since)) ?? [],
    mayBeLimited: (id) => store.loaded?.mayBeLimited?.(id) ?? false,
    forget: (id) => store.loaded?.forget(id),
    cursorAtEnd: async (id) => (await store.use()).cursorAtEnd(id),
    eventsAfter: async (id, cursor) => (await store.use()).eventsAfter(id, cursor),
    unwatchedPaths: (liveIds) => store.loaded?.unwatchedPaths(liveIds) ?? null,
    redactedTurn: async (reading, isSubagent) => (await store.loaded?.redactedTurn?.(reading, isSubagent)) ?? [],
    unknownTypes: async () => (await (await store.use()).unknownTypes?.()) ?? [],
    problems: () => store.loaded?.problems() ?? [],
    close: () => store.loaded?.close(),
  };
}

/** The same for a probe. */
export function lazyProbe(folders: string[], load: () => Promise<Omit<LiveProbe, 'folders'>>): LiveProbe {
  const probe = onFirstUse(load);
  return {
    folders,
    paths: () => probe.loaded?.paths() ?? [],
    refresh: async (changes, known) => (await probe.use()).refresh(changes, known),
    liveOf: async (sessions, now, known) => (await probe.use()).liveOf(sessions, now, known),
    labelOf: (id) => probe.loaded?.labelOf?.(id) ?? {},
  };
}
