import * as z from 'zod/mini';
import { isQuiet } from '../../core/alerts/mutes.ts';
import { runsOutAt } from '../../core/alerts/pace.ts';
import type { SourceStatus, UsageWindow } from '../../core/snapshot.ts';
import type { Hub } from '../hub.ts';
import { JsonStore } from '../store/json-store.ts';

/** Earlier than this the gauge's own words are enough. */
const WARN_FROM_PERCENT = 60;

/** When each window that has had its warning resets. */
const store = new JsonStore({
  name: 'pace-warnings.json',
  schema: z.object({ warned: z.record(z.string(), z.number()) }),
  empty: { warned: {} },
  version: 1,
  whenDamaged: 'replace',
});

/** Warns, once for each usage window, that it will be spent before it resets. */
export default function warnOfPace(hub: Hub): () => void {
  // Also kept here, so that a data folder that cannot be written does not repeat a warning.
  const warned = { ...store.read().value.warned };
  let checked: SourceStatus[] | undefined;

  function warn({ id, provider, account }: SourceStatus, usage: UsageWindow, now: number): void {
    const key = `${id} ${usage.window}`;
    const end = usage.usedPercent >= WARN_FROM_PERCENT ? runsOutAt(usage, now) : null;
    if (end === null || (warned[key] ?? 0) > now) return;
    const { minutes, usedPercent } = usage;
    const resetsAt = Date.parse(usage.resetsAt);
    warned[key] = resetsAt;
    hub.notify({
      title: { code: 'usage-running-out', provider, account },
      body: { code: 'usage-pace', minutes, usedPercent, runsOutAt: end, resetsAt, now },
      session: null,
    });
    hub.inBackground(store.update((file) => Object.assign(file.warned, warned)));
  }

  function check(): void {
    const { sources } = hub.snapshot;
    if (sources === checked) return;
    checked = sources;
    const { alerts } = hub.settings;
    const now = Date.now();
    if (!alerts.stalled || isQuiet(alerts, now)) return;
    for (const source of sources.filter(({ provider }) => !alerts.mutedProviders.includes(provider))) {
      for (const usage of source.usage) warn(source, usage, now);
    }
  }

  hub.on('snapshot', check);
  return () => void hub.off('snapshot', check);
}
