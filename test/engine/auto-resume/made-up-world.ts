import { claudeResumer } from '../../../src/core/providers/claude/resumer.ts';
import { HOUR, iso, SECOND } from '../../../src/core/time.ts';
import { limited, NOW } from '../../core/auto-resume/support.ts';

const WINDOW = 5 * HOUR + 7 * SECOND;

/** The agents, their server and the disk of their sessions, for a scheduler that is otherwise the real one. */
export class World {
  /** The machine's clock is this far ahead of the server's. */
  skew = 0;
  isOffline = false;
  hasFolder = true;
  /** How the next message that reaches the model ends. */
  nextEnding = 'done';
  isBroken = new Set();
  sessions = new Map();
  /** Every message that was sent, with the session as it then was. */
  sent = [];
  private readonly events = new Map();
  private turns = 0;

  constructor(count: number) {
    for (let index = 0; index < count; index++) {
      const session = limited({ id: `0000000${index}-0000-4000-8000-000000000000`, reason: 'closed', resetsAt: null });
      this.sessions.set(session.uid, session);
      this.events.set(session.uid, []);
    }
  }

  get snapshot() {
    const sessions = [...this.sessions.values()];
    return { sessions, sources: [{ id: sessions[0].source, root: '/home/dev/.claude', usage: [] }], problems: [] };
  }

  change(uid, fields) {
    this.sessions.set(uid, { ...this.sessions.get(uid), ...fields });
  }

  /** A turn that ends at once, or for `thinking` does not end. */
  turn(uid, ending, hasOutput = true, resetsAt = null) {
    const now = Date.now();
    this.events.get(uid).push({ kind: 'start', automatic: false }, ...(hasOutput ? [{ kind: 'output' }] : []));
    const nextReset = NOW + (Math.floor((now - this.skew - NOW) / WINDOW) + 1) * WINDOW;
    this.change(uid, {
      ...{ key: `turn-${++this.turns}`, since: iso(now), turnStartedAt: iso(now), autoContinue: null, movedTo: null },
      reason: { done: 'closed', overload: 'error', login: 'error' }[ending] ?? ending,
      errorKind: { overload: 'passing', login: 'login' }[ending] ?? null,
      resetsAt: ending === 'limited' ? (resetsAt ?? iso(nextReset)) : null,
    });
  }

  inspect({ session, source }) {
    if (this.isBroken.has(session.uid)) throw new Error('its records cannot be read');
    const settings = { mode: 'acceptEdits', withoutApprovals: false, blocksEdits: false, hasGoal: false };
    const machine = {
      folder: this.hasFolder ? 'found' : 'missing',
      hasCli: true,
      argumentsAreSafe: true,
      screen: 'none',
      env: {},
    };
    return { session, source, resumer: claudeResumer, program: 'claude', settings, ...machine };
  }

  deliver(run) {
    const session = this.sessions.get(run.uid);
    const isStillLimited = session.reason === 'limited' && Date.parse(session.resetsAt) > Date.now() - this.skew;
    const hasOutput = !this.isOffline && !isStillLimited && this.nextEnding !== 'login';
    this.sent.push({ run, session, at: Date.now(), hasOutput });
    if (this.isOffline) this.turn(run.uid, 'overload', false);
    else if (isStillLimited) this.turn(run.uid, 'limited', false, session.resetsAt);
    else this.turn(run.uid, this.nextEnding, hasOutput);
    this.nextEnding = 'done';
    return { process: { pid: 2, startTicks: null, runningAt: Date.now() } };
  }

  cursorAtEnd = ({ uid }) => String(this.events.get(uid).length);
  eventsSince = ({ uid, before }) => this.events.get(uid).slice(Number(before.cursor));
}
