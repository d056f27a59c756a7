import { setTimeout as delay } from 'node:timers/promises';
import type { Alert, Notice } from '../../core/alerts/alerts.ts';
import { wantsNotice } from '../../core/alerts/mutes.ts';
import { isOutOfSight, Outbox, stillNews } from '../../core/alerts/outbox.ts';
import type { PushMessage, PushWords } from '../../core/alerts/push-request.ts';
import type { Message } from '../../core/messages/message.ts';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../hub.ts';

const TRIES_AFTER = [0, 2, 5, 15, 30, 60].map((seconds) => seconds * SECOND);
/** Locking the screen makes the user away at once, and sends the hub no event. */
const LONGEST_WAIT = 5 * SECOND;

/** Sends alerts and notices to the phone while the user is away. */
export default function pushToPhone(hub: Hub): () => void {
  const outbox = new Outbox();
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  let destination = JSON.stringify(hub.settings.push);

  const report = (cause: Message | null): void =>
    hub.setProblems(
      'push',
      cause ? [{ subject: { code: 'phone' }, message: { code: 'push-not-delivered', cause } }] : [],
    );

  /** Each try composes it afresh, so that a late push never asks for an approval that has been given. */
  async function deliver(compose: (words: PushWords, now: number) => PushMessage | null): Promise<void> {
    const { sendPush } = await import('./send-push.ts');
    const id = crypto.randomUUID();
    let cause: Message | null = null;
    for (const wait of TRIES_AFTER) {
      await delay(wait, null, { ref: false });
      const words = await hub.options.pushWords?.(hub.settings);
      const message = words && !isStopped && hub.leads() && hub.settings.push.url && compose(words, Date.now());
      if (!message) return;
      const failure = await sendPush(hub.settings.push, message, id);
      if (!failure) return report(null);
      cause = failure.cause;
      if (!failure.mayPass) break;
    }
    report(cause);
  }

  function composeAlert(words: PushWords, { kind, sessions: told }: Alert, now: number): PushMessage | null {
    const sessions = [...stillNews(told, hub, now), ...told.filter((session) => isOutOfSight(session, hub.snapshot))];
    return sessions.length > 0 ? words.alert({ kind, sessions }, hub.settings.push.showDetail, now) : null;
  }

  function flush(): void {
    clearTimeout(timer);
    const idleSeconds = hub.options.idleSeconds?.() ?? Infinity;
    const { alert, notices } = outbox.take(hub, idleSeconds, Date.now());
    if (alert) hub.inBackground(deliver((words, now) => composeAlert(words, alert, now)));
    for (const notice of notices)
      hub.inBackground(
        deliver((words, now) => (wantsNotice(notice, hub.settings.alerts, now) ? words.notice(notice) : null)),
      );
    const untilAway = (hub.settings.push.awayAfterSeconds - idleSeconds) * SECOND;
    if (!outbox.isEmpty) timer = setTimeout(flush, untilAway > 0 ? Math.min(untilAway, LONGEST_WAIT) : LONGEST_WAIT);
  }

  const onAlert = (alert: Alert): void => {
    if (!hub.settings.push.url) return;
    outbox.addAlert(alert);
    flush();
  };
  const onNotice = (notice: Notice): void => {
    if (!hub.settings.push.url || !wantsNotice(notice, hub.settings.alerts, Date.now())) return;
    outbox.addNotice(notice, Date.now());
    flush();
  };
  const onSettings = (): void => {
    const before = destination;
    destination = JSON.stringify(hub.settings.push);
    if (destination !== before) report(null);
  };
  hub.on('alert', onAlert).on('notice', onNotice).on('settings', onSettings);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    hub.off('alert', onAlert).off('notice', onNotice).off('settings', onSettings);
  };
}
