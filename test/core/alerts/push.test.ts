import { expect, test } from 'vitest';
import { words } from '../../../src/cli/words.ts';
import { wantsNotice } from '../../../src/core/alerts/mutes.ts';
import { Outbox } from '../../../src/core/alerts/outbox.ts';
import { pushRequest } from '../../../src/core/alerts/push-request.ts';
import { DEFAULT_SETTINGS } from '../../../src/core/settings/settings.ts';
import { pushWordsOf } from '../../../src/ui/alerts/push-words.ts';
import { session } from '../../support/sessions.ts';

const NOW = Date.UTC(2027, 0, 2, 10);
const asking = session({ reason: 'approval', detail: 'Bash: npm publish', host: 'build', account: 'Work' });
const alert = { kind: 'your-turn', sessions: [asking] };
const notice = { title: { code: 'app-name' }, body: { code: 'phone' }, session: asking };
const world = (sessions = [asking], alerts = {}, links = []) => ({
  snapshot: { links },
  session: (uid) => sessions.find((each) => each.uid === uid),
  settings: { ...DEFAULT_SETTINGS, alerts: { ...DEFAULT_SETTINGS.alerts, ...alerts } },
});
const clockAt = (time) => new Date(time).toTimeString().slice(0, 5);
function holding() {
  const outbox = new Outbox();
  outbox.addAlert(alert);
  return outbox;
}

test('an alert waits until the user has been away for two minutes, and goes once', () => {
  const outbox = holding();
  expect([0, 119, 120, 121].map((idle) => outbox.take(world(), idle, NOW).alert)).toEqual([null, null, alert, null]);
  expect(outbox.isEmpty).toBe(true);
});

test.for([
  ['answered', world([session()])],
  ['seen', world([{ ...asking, needsYou: false }])],
  ['gone', world([])],
  ['muted', world([asking], { mutedProviders: ['claude'] })],
  ['in quiet hours', world([asking], { quietHours: { enabled: true, from: '00:00', to: '23:59' } })],
])('an alert that is %s by then is dropped', ([, later]) => {
  const outbox = holding();
  expect(outbox.take(later, 500, NOW).alert).toBeNull();
  expect(outbox.isEmpty).toBe(true);
});

test('an alert outlasts a lost link', () => {
  const outbox = holding();
  expect(outbox.take(world([], {}, [{ host: 'build', state: 'disconnected' }]), 500, NOW).alert).toBeNull();
  expect(outbox.take(world(), 500, NOW).alert).toEqual(alert);
});

test('a reminder is one only if the phone has been told', () => {
  const outbox = holding();
  const remind = () => {
    outbox.addAlert({ ...alert, kind: 'reminder' });
    return outbox.take(world(), 500, NOW).alert.kind;
  };
  expect([remind(), remind()]).toEqual(['your-turn', 'reminder']);
});

test('a notice goes unless the user has been at the desk since', () => {
  const pushed = (idleAMinuteLater) => {
    const outbox = new Outbox();
    outbox.addNotice(notice, NOW);
    outbox.take(world(), idleAMinuteLater, NOW + 60_000);
    return outbox.take(world(), 120, NOW + 200_000).notices;
  };
  expect([pushed(70), pushed(10)]).toEqual([[notice], []]);
  expect(wantsNotice(notice, world([], { mutedFolders: ['/home/dev'] }).settings.alerts, NOW)).toBe(false);
});

test.for([
  ['a pause', { pausedUntil: new Date(NOW + 1000).toISOString() }],
  ['quiet hours', { quietHours: { enabled: true, from: clockAt(NOW), to: clockAt(NOW + 60_000) } }],
])('a notice obeys %s', ([, alerts]) => {
  const isWanted = (at) => wantsNotice(notice, world([], alerts).settings.alerts, at);
  expect([isWanted(NOW), isWanted(NOW + 60_000)]).toEqual([false, true]);
});

test.for(['ntfy', 'json'])('as %s a push names provider, project and reason, and more only when asked', (format) => {
  const sent = (showDetail) => {
    const settings = { url: 'https://push.example/topic', token: '', format, showDetail };
    const { headers, body } = pushRequest(settings, pushWordsOf(words).alert(alert, showDetail, NOW), 'id');
    return `${Buffer.from(headers.Title?.slice(10, -2) ?? '', 'base64')} ${body}`;
  };
  expect(sent(false)).toMatch(/Needs approval.*Claude Code · shop-api/);
  expect(sent(false)).not.toMatch(/checkout|npm|home|build|Work/);
  expect(sent(true)).toMatch(/checkout race.*npm publish/s);
});

test.for([
  ['a reply', { reason: 'done', lastMessage: 'SECRET', detail: 'SECRET' }],
  ['a diff', { reason: 'approval', detail: 'SECRET', request: { kind: 'edit', text: 'SECRET' } }],
  ['a plan', { reason: 'approval', detail: 'SECRET', request: { kind: 'plan', text: 'SECRET' } }],
])('no push holds %s', ([, fields]) => {
  const message = pushWordsOf(words).alert({ kind: 'your-turn', sessions: [session(fields)] }, true, NOW);
  const { body } = pushRequest({ url: 'https://push.example', format: 'json', showDetail: true }, message, 'id');
  expect(body).toContain('checkout race');
  expect(body).not.toContain('SECRET');
});
