import { attentionOf } from '../../core/alerts/attention.ts';
import type { ListRow } from '../../core/alerts/fold.ts';
import { placeOf } from '../../core/alerts/place.ts';
import { requestGist } from '../../core/answers/request-line.ts';
import type { Session } from '../../core/snapshot.ts';
import { describeBackground, describeReset, worded } from '../../ui/describe.ts';
import { words } from '../words.ts';
import { markOf } from './status-marks.ts';
import { type Cell, lineOf, padded } from './table.ts';
import { screenLine, share, truncate, truncateMiddle, truncateStart, widthOf } from './width.ts';

/** With fewer columns, a row's state and place go below its title. */
const ONE_LINE_FROM = 72;
/** With fewer, no room is left to name the agent. */
const AGENT_FROM = 100;
const [LONGEST_TITLE, LONGEST_PLACE, SHORTEST_PART, SHORTEST_NOTE] = [56, 44, 5, 12];
const NEARLY_FULL = 80;
const LONGEST_NOTE = 1000;

/** A session's own text, cleaned and measured. */
interface Texts {
  title: string;
  titleWidth: number;
  /** Its project, checkout, account and host. */
  place: string[];
  placeWidth: number;
  /** What it asks, says or does. */
  note: string;
  /** The note is a reply, of which the end matters most. */
  isReply: boolean;
}

export function progressOf({ todos, contextPercent }: Session): string[] {
  const steps = todos && [`${todos.done}/${todos.total}`, todos.current].filter(Boolean).join(' ');
  const context = contextPercent !== null && contextPercent >= NEARLY_FULL && words.percent(contextPercent);
  return [steps || '', context ? `context ${context} full` : ''].filter(Boolean);
}

function noteOf(session: Session): Pick<Texts, 'note' | 'isReply'> {
  const { state, reason, detail, lastMessage, sideQuestion } = session;
  const reply = reason === 'done' && !(session.dialogOpen && detail) && (sideQuestion ?? lastMessage);
  if (reply) return { note: screenLine(reply, LONGEST_NOTE), isReply: true };
  const parts = state === 'working' ? [...progressOf(session), detail] : [requestGist(session)];
  return { note: screenLine(parts.filter(Boolean).join(' · '), LONGEST_NOTE), isReply: false };
}

/** A row that did not change is the same object, so it is measured once. */
const known = new WeakMap<Session, Texts>();

function textsOf(row: Session): Texts {
  let texts = known.get(row);
  if (texts) return texts;
  const session = worded(words, row);
  const { project, checkout, account, host } = placeOf(session);
  const place = [project, checkout, account, host && `@${host}`].flatMap((part) => (part ? [screenLine(part)] : []));
  const title = screenLine(session.title);
  texts = { title, titleWidth: widthOf(title), place, placeWidth: widthOf(place.join(' · ')), ...noteOf(session) };
  known.set(row, texts);
  return texts;
}

function rowTexts({ session, sessions }: ListRow): Texts {
  const texts = textsOf(session);
  if (sessions.length === 1) return texts;
  const failed = sessions.filter((each) => attentionOf(each) === 'failed-run').length;
  const working = sessions.filter(({ state }) => state === 'working').length;
  const { counts, runs } = words.app;
  const note = [failed && counts.failedRuns(failed), working && counts.working(working), texts.note];
  const title = runs(sessions.length);
  return { ...texts, title, titleWidth: title.length, note: note.filter(Boolean).join(' · '), isReply: false };
}

/** Each part gives way alike. With too little room for that the project goes, as the checkout tells more. */
function placeWithin({ place, placeWidth }: Texts, room: number): string {
  if (placeWidth <= room) return place.join(' · ');
  const roomFor = (parts: string[]): number => room - ' · '.length * (parts.length - 1);
  let parts = place;
  while (parts.length > 1 && roomFor(parts) < SHORTEST_PART * parts.length)
    parts = parts === place ? parts.slice(1) : parts.slice(0, -1);
  const widths = share(parts.map(widthOf), roomFor(parts));
  return parts.map((part, index) => truncateMiddle(part, widths[index] ?? 0)).join(' · ');
}

function noteWithin(session: Session, { note, isReply }: Texts, room: number, now: number): string {
  const resumesAt = session.trigger?.resumesAt;
  const plans = [
    session.reason === 'limited' && describeReset(words, session, now),
    resumesAt && (session.resetsAt ? 'a trigger resumes it' : `resumes ${words.clock(Date.parse(resumesAt), now)}`),
    screenLine(describeBackground(words, session, now) ?? ''),
  ].filter(Boolean);
  const left = room - widthOf([...plans, ''].join(' · '));
  // The agent's own words about a limit only repeat its time.
  const own = session.resetsAt === null && (isReply ? truncateStart(note, left) : note);
  return truncate([...plans, own].filter(Boolean).join(' · '), room);
}

const stateOf = ({ reason }: Session): string => words.sessions.reasons[reason];
const elapsedOf = ({ since }: Session, now: number): string => words.duration(now - Date.parse(since));

/** What the user should read gets a line of its own, which a narrow terminal does not cut off. */
function hasNoteLine({ session, sessions }: ListRow): boolean {
  if (session.reason === 'limited' || session.trigger?.resumesAt) return attentionOf(session) !== 'earlier';
  return session.needsYou && (sessions.length > 1 || textsOf(session).note !== '');
}

export const heightOf = (row: ListRow, columns: number): number =>
  (columns < ONE_LINE_FROM ? 2 : 1) + Number(hasNoteLine(row));

/** With no column for the agent, it follows a title that another agent's row has too. */
function titleWithin({ provider }: Session, title: string, room: number, isShared: boolean): string {
  const agent = isShared ? ` (${provider})` : '';
  return padded(truncate(title, Math.max(0, room - agent.length)) + agent, room);
}

export interface RowOptions {
  columns: number;
  now: number;
  /** More than one agent is in use. */
  namesAgent: boolean;
  /** The key of the selected row. */
  selected?: string | null;
}

/** The lines of each row, in columns that these rows share. The state is the last thing to be cut. */
export function rowLines(rows: ListRow[], { columns, now, namesAgent, selected }: RowOptions): string[][] {
  const all = rows.map((row) => ({ row, texts: rowTexts(row), elapsed: elapsedOf(row.session, now) }));
  const widest = (width: (each: (typeof all)[number]) => number): number =>
    all.reduce((most, each) => Math.max(most, width(each)), 0);
  // The state and its time share a column, with room for most times, so that it stays put while they tick.
  const stateWidth = widest(
    ({ row, elapsed }) => stateOf(row.session).length + 1 + Math.max(elapsed.length, '59 min'.length),
  );
  const agentWidth = namesAgent && columns >= AGENT_FROM ? widest(({ row }) => row.session.provider.length + 2) : 0;
  const agentsOf = new Map<string, Set<string>>();
  for (const { row, texts } of agentWidth === 0 && namesAgent ? all : [])
    agentsOf.set(texts.title, (agentsOf.get(texts.title) ?? new Set<string>()).add(row.session.provider));
  const isShared = ({ title }: Texts): boolean => (agentsOf.get(title)?.size ?? 0) > 1;
  const room = columns - (2 + stateWidth + 2 + 2 + agentWidth);
  const [titleWidth = 0, placeWidth = 0] = share(
    [
      widest(
        ({ row, texts }) =>
          Math.min(texts.titleWidth, LONGEST_TITLE) + (isShared(texts) ? row.session.provider.length + 3 : 0),
      ),
      widest(({ texts }) => Math.min(texts.placeWidth, LONGEST_PLACE)),
    ],
    room,
  );

  return all.map(({ row, texts, elapsed }) => {
    const { session } = row;
    const { mark, colour } = markOf(session);
    const isSelected = row.key === selected;
    const lead: Cell = { text: `${mark}${isSelected ? '›' : ' '}`, style: colour };
    const titleStyle = isSelected ? 'inverse' : session.needsYou ? 'bold' : undefined;
    const state = stateOf(session);
    const title = (width: number): string => titleWithin(session, texts.title, width, isShared(texts));
    const noteRoom = room - titleWidth - placeWidth - 2;
    const endsInNote = !hasNoteLine(row) && noteRoom >= SHORTEST_NOTE;
    const lines: Cell[][] =
      columns < ONE_LINE_FROM
        ? [
            [
              lead,
              { text: title(Math.max(0, columns - 3 - elapsed.length)), style: titleStyle },
              { text: ` ${elapsed}`, style: 'dim' },
            ],
            [
              { text: `  ${state}`, style: colour },
              { text: `  ${placeWithin(texts, columns - 4 - state.length)}`, style: 'dim' },
            ],
          ]
        : [
            [
              lead,
              { text: state, style: colour },
              { text: `${elapsed.padStart(stateWidth - state.length)}  `, style: 'dim' },
              { text: title(titleWidth), style: titleStyle },
              { text: `  ${padded(placeWithin(texts, placeWidth), placeWidth)}`, style: 'dim' },
              { text: agentWidth > 0 ? `  ${session.provider}`.padEnd(agentWidth) : '', style: 'dim' },
              { text: endsInNote ? `  ${noteWithin(session, texts, noteRoom, now)}` : '', style: 'dim' },
            ],
          ];
    if (hasNoteLine(row)) lines.push([{ text: `  ${noteWithin(session, texts, columns - 2, now)}` }]);
    return lines.map((cells) => lineOf(cells, columns));
  });
}
