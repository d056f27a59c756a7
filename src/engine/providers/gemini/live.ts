import { mayHaveStartedAfter, type ProcessInfo } from '../../../core/processes.ts';
import { commandPattern } from '../../../core/providers/pairing/commands.ts';
import type { RunningCli } from '../../../core/providers/pairing/pairing.ts';
import type { Source } from '../../../core/snapshot.ts';
import type { Live } from '../../../core/state/evidence.ts';
import type { Label } from '../../../core/state/session-reading.ts';
import type { OpenCall, TurnStatus } from '../../../core/state/turn.ts';
import { MINUTE, SECOND } from '../../../core/time.ts';
import { isRunning } from '../../../system/processes/processes.ts';
import { PairedLive, WAITS_FOR_APPROVAL } from '../pairing/paired-live.ts';
import { isWorthALook } from '../pairing/running-clis.ts';
import type { KnownSession } from '../provider.ts';
import type { GeminiReading } from './store.ts';

const GEMINI = commandPattern('gemini', String.raw`gemini(?:\.js)?|gemini-cli[\\/]\S*index\.js`);
const HEADLESS = / (-p|--prompt)[ =]/;
const NEVER_ASKS = / (-y|--yolo|--approval-mode[ =]yolo)( |$)/;
const SANDBOX = commandPattern('docker|podman');
const SHELL_WRAPPER = /shopt -u promptvars|(powershell|pwsh)(\.exe)?"? /i;
/** These take an instant, so one that stays open is waiting. */
const INSTANT_TOOLS = /^(write_file|replace|read_file|list_directory|write_todos|save_memory|activate_skill)$/;
/** How long after an older release's reply a call that it hides may still show itself. */
const CALL_SHOWS_WITHIN = 10 * SECOND;
const APPROVAL_COMES_WITHIN = 20 * MINUTE;

/** The CLI starts itself again as a child, which does the work. */
function innermost(table: ProcessInfo[]): ProcessInfo[] {
  const own = table.filter(({ command }) => GEMINI.test(command));
  return own.filter(({ pid }) => !own.some(({ parent }) => parent === pid));
}

/** Each system quotes a command line in its own way. */
const lettersOf = (text: string): string => text.replace(/[^a-z]/gi, '');

export class GeminiLive extends PairedLive<GeminiReading> {
  private readonly titles = new WeakMap<RunningCli, { at: number; asks: boolean | null }>();
  /** The replies of an older release that turned out to be the end of their turn. */
  private readonly finished = new WeakSet<TurnStatus>();

  constructor(source: Source, changed: () => void) {
    super(source, changed, innermost);
  }

  labelOf(id: string): Label {
    const cli = this.holderOf(id);
    return typeof cli === 'object' && HEADLESS.test(cli.command) ? { surface: 'headless' } : {};
  }

  /** A subagent runs in its parent's process, for as long as the call that started it is open. */
  protected override ownerOf({ id, reading }: KnownSession, known: ReadonlyMap<string, KnownSession>): string | null {
    const parent = reading?.facts.parent;
    if (!parent) return id;
    const turn = known.get(parent)?.reading?.turn;
    const isCalled = turn?.calls.some(({ kind }) => kind === 'subagent');
    return isCalled && (reading.turn?.activityDate ?? Infinity) >= (turn?.startedAt ?? 0) ? parent : null;
  }

  protected async activityOf(session: KnownSession, reading: GeminiReading, cli: RunningCli): Promise<Partial<Live>> {
    const { turn } = reading;
    if (turn?.isDone && reading.hidesCalls) return this.hiddenCall(session, reading, turn, cli);
    const calls = turn?.calls.filter(({ kind }) => kind !== 'subagent') ?? [];
    const [first] = calls;
    if (first?.kind !== 'guarded' || HEADLESS.test(cli.command) || NEVER_ASKS.test(cli.command)) return {};
    // A command from earlier may still run in the background, so the text must match.
    const commands = calls.flatMap(({ command }) => (command ? lettersOf(command.trim().split('\n')[0] ?? '') : []));
    const runsOne = ({ command, startedAt }: ProcessInfo): boolean =>
      SANDBOX.test(command) ||
      (mayHaveStartedAfter(startedAt ?? Infinity, first.at) &&
        commands.some((own) => lettersOf(command).includes(own)));
    const runner = commands.length > 0 && (await this.runnerOf(session, cli, first, runsOne));
    if (runner) return { status: 'busy', statusSince: Math.max(first.at, runner.startedAt ?? 0) };
    const cannotBeSlow = ({ command, asks }: OpenCall): boolean => !!command || INSTANT_TOOLS.test(asks?.tool ?? '');
    return calls.every(cannotBeSlow) || (await this.titleAsks(cli, first.at)) ? WAITS_FOR_APPROVAL : {};
  }

  private async hiddenCall(
    session: KnownSession,
    reading: GeminiReading,
    turn: TurnStatus,
    cli: RunningCli,
  ): Promise<Partial<Live>> {
    const call: OpenCall = { id: turn.key, at: turn.activityDate, kind: 'tool', detail: '' };
    if (this.finished.has(turn) || reading.typedAt() > call.at) return {};
    const isCommand = ({ command, startedAt }: ProcessInfo): boolean =>
      SHELL_WRAPPER.test(command) && mayHaveStartedAfter(startedAt, call.at);
    const runner = await this.runnerOf(session, cli, call, isCommand);
    if (runner) return isRunning(runner.pid) ? { call } : {};
    const asks = await this.titleAsks(cli, call.at);
    if (asks) return { call: { ...call, kind: 'approval' } };
    // Without a title, a command may yet be approved. That is looked for only while a result is news.
    const waited = Date.now() - call.at;
    if (waited > (asks === null ? APPROVAL_COMES_WITHIN : CALL_SHOWS_WITHIN)) this.finished.add(turn);
    return {};
  }

  private async titleAsks(cli: RunningCli, since: number): Promise<boolean | null> {
    const known = this.titles.get(cli);
    if (known && (known.asks === null || !isWorthALook(since, known.at, Date.now()))) return known.asks;
    const asks = await (await import('./terminal-title.ts')).titleAsks(cli.pid);
    this.titles.set(cli, { at: Date.now(), asks });
    return asks;
  }
}
