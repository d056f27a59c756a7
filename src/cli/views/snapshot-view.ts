import { GROUPS, groupOf } from '../../core/alerts/attention.ts';
import { lostLinks, problemsBesideLinks } from '../../core/remote/link.ts';
import { type Link, projectOf, type Session, type Snapshot, type State } from '../../core/snapshot.ts';
import { plainLine, plural } from '../../core/text.ts';
import { describeElapsed, describeReason, worded } from '../../ui/describe.ts';
import { words } from '../words.ts';
import { paint, type Style } from './paint.ts';
import { problemLines } from './problems.ts';
import { type Cell, fit, table } from './table.ts';

/** Each state has its own shape, so that it reads without colour. */
const LOOKS: Record<State, { mark: string; style: Style; words: string }> = {
  idle: { mark: '○', style: 'dim', words: 'idle' },
  working: { mark: '●', style: 'cyan', words: 'working' },
  'your-turn': { mark: '◆', style: 'yellow', words: 'your turn' },
  stalled: { mark: '▲', style: 'red', words: 'stalled' },
};

function cellsOf(session: Session, now: number): Cell[] {
  const { mark, style } = LOOKS[session.state];
  const place = [session.host, session.account, projectOf(session)].filter(Boolean).join(' · ');
  return [
    { text: `${mark} ${session.provider}`, style },
    { text: plainLine(session.title), style: session.needsYou ? 'bold' : undefined },
    { text: plainLine(place), style: 'dim' },
    { text: describeElapsed(words, session, now), style: 'dim' },
    { text: describeReason(words, session, now), style },
    { text: session.needsYou ? '' : plainLine(session.detail ?? ''), style: 'dim' },
  ];
}

/** What the user must answer gets a line of its own, which a narrow terminal does not cut off. */
const detailLines = ({ needsYou, detail }: Session): string[] =>
  needsYou && detail ? [`  ${paint('dim', plainLine(detail))}`] : [];

const lostLines = ({ host, message, lastSeen }: Link): string[] => [
  '',
  paint(
    'yellow',
    `! ${plainLine(host)} is disconnected${lastSeen.length > 0 ? `, with ${plural(lastSeen.length, 'session')} out of sight` : ''}`,
  ),
  `  ${plainLine(words.say(message ?? ''), 500)}`,
];

function emptyState({ sources }: Snapshot): string[] {
  const places = sources.map(
    ({ host, root, found }) => `  ${plainLine(host ? `${host}:${root}` : root, 500)}${found ? '' : ' (not found)'}`,
  );
  return ['', 'No session is open or was active in the last 24 hours. Looked in:', ...places];
}

export function snapshotLines(snapshot: Snapshot, now: number): string[] {
  const summary = Object.entries(snapshot.providers).map(([provider, state]) => {
    const { mark, style, words: said } = LOOKS[state];
    return `${paint('bold', words.providerName(provider))} ${paint(style, `${mark} ${said}`)}`;
  });
  const sessions = snapshot.sessions.map((session) => worded(words, session));
  const columns = process.stdout.columns || 200;
  const rows = table(
    sessions.map((session) => cellsOf(session, now)),
    [10, Math.max(16, Math.floor(columns * 0.28)), Math.max(12, Math.floor(columns * 0.16))],
  );
  const groups = GROUPS.flatMap((group) => {
    const own = sessions.flatMap((session, index) =>
      groupOf(session) === group ? [rows[index] ?? '', ...detailLines(session)] : [],
    );
    return own.length > 0 ? ['', paint('bold', group), ...own] : [];
  });
  const lost = lostLinks(snapshot).flatMap(lostLines);
  return [
    fit(summary.join('   ')),
    ...problemLines(problemsBesideLinks(snapshot)),
    ...lost,
    ...(sessions.length + lost.length > 0 ? groups.map(fit) : emptyState(snapshot)),
  ];
}
