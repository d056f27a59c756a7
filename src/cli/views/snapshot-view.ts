import { type Group, groupOf } from '../../core/alerts/attention.ts';
import { foldRuns } from '../../core/alerts/fold.ts';
import { type TrayState, trayStateOf } from '../../core/alerts/tray-state.ts';
import { lostLinks, problemsBesideLinks } from '../../core/remote/link.ts';
import type { Link, Snapshot } from '../../core/snapshot.ts';
import { plainLine } from '../../core/text.ts';
import { words } from '../words.ts';
import { paint } from './paint.ts';
import { problemCells } from './problems.ts';
import { rowLines } from './snapshot-rows.ts';
import { countPhrases, lookPhrase } from './status-marks.ts';
import { type Cell, lineOf } from './table.ts';
import { widthOf } from './width.ts';

/** A pipe has no width. */
const PIPE_COLUMNS = 240;

const widthOfAll = (cells: Cell[]): number =>
  widthOf(
    cells
      .map(({ text }) => text)
      .join('')
      .trimEnd(),
  );

/** Each agent in use with its mark. Where that does not fit, the counts of all together, and then only their numbers. */
export function summaryLine({ indicators, counts }: TrayState, columns: number): string {
  const agents = indicators
    .filter((each) => each.counts.listed + each.counts.disconnected > 0)
    .flatMap((each): Cell[] => {
      const { text, colour } = lookPhrase(each);
      return [
        { text: `${plainLine(words.providerName(each.provider))} `, style: 'bold' },
        { text: `${text}   `, style: colour },
      ];
    });
  const sums = countPhrases(counts).map(({ text, colour }): Cell => ({ text: `${text}  `, style: colour }));
  const numbers = sums.map((cell) => ({ ...cell, text: cell.text.replace(/(\d) .*/, '$1  ') }));
  const cells = [agents, sums].find((each) => each.length > 0 && widthOfAll(each) <= columns) ?? numbers;
  return lineOf(
    cells.map((cell, index) => (index === cells.length - 1 ? { ...cell, text: cell.text.trimEnd() } : cell)),
    columns,
  );
}

function lostCells({ host, message, lastSeen }: Link): Cell[] {
  const sessions = words.count(lastSeen.length, { one: '# session', other: '# sessions' });
  const text = `! ${plainLine(host)} is disconnected${lastSeen.length > 0 ? `, with ${sessions} out of sight` : ''}`;
  return [{ text, style: 'yellow' }, { text: `  ${plainLine(words.say(message ?? ''), 500)}` }];
}

function emptyCells({ sources }: Snapshot): Cell[] {
  const places = sources.map(
    ({ host, root, found }) => `  ${plainLine(host ? `${host}:${root}` : root, 500)}${found ? '' : ' (not found)'}`,
  );
  return ['No session is open or was active in the last 24 hours. Looked in:', ...places].map((text) => ({ text }));
}

/** What stands between the summary and the list, a cell for each line: problems, lost links, or that there is no list. */
export function noticeCells(snapshot: Snapshot): Cell[] {
  const lost = lostLinks(snapshot).map(lostCells);
  const isEmpty = snapshot.sessions.length + lost.length === 0;
  const blocks = [problemCells(problemsBesideLinks(snapshot)), ...lost, isEmpty ? emptyCells(snapshot) : []];
  return blocks.flatMap((cells) => (cells.length > 0 ? [{ text: '' }, ...cells] : []));
}

export const headingLines = (heading: string): string[] => ['', paint('bold', heading)];

/** The whole view, however long. */
export function snapshotLines(snapshot: Snapshot, now: number, tray: TrayState = trayStateOf(snapshot)): string[] {
  const columns = process.stdout.columns || PIPE_COLUMNS;
  const rows = foldRuns(snapshot.sessions);
  const groups = rows.map(({ session }) => groupOf(session));
  const list = rowLines(rows, { columns, now, namesAgent: tray.indicators.length > 1 }).flatMap((lines, index) => {
    const group = groups[index] as Group;
    return group === groups[index - 1] ? lines : [...headingLines(words.app.groups[group]), ...lines];
  });
  return [summaryLine(tray, columns), ...noticeCells(snapshot).map(({ style, text }) => paint(style, text)), ...list];
}
