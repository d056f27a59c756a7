import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { placeText } from '../../core/alerts/place.ts';
import { sumOf } from '../../core/report/reader.ts';
import type { Report, Spending } from '../../core/report/report.ts';
import { describeCost, describeTotal } from '../../ui/report/spending-text.ts';
import { Choice } from '../controls/inputs.tsx';
import { words } from '../words.ts';
import { useShortlist } from './shortlist.tsx';

const FEW_ROWS = 5;
const COLUMNS = ['input', 'output', 'cacheWrite', 'cacheRead'] as const;

interface Row {
  key: string;
  name: string;
  /** What tells it from another of the same name. */
  aside?: string;
  hint?: string | null;
  spent: Spending;
}

const GROUPINGS = {
  model: ({ models }) =>
    models.map((spent) => ({
      key: `${spent.provider} ${spent.model}`,
      name: spent.model,
      aside: words().providerName(spent.provider),
      spent,
    })),
  project: ({ projects }) =>
    projects.map((spent) => ({
      key: `${spent.cwd}`,
      name: placeText(spent) || words().report.noFolder,
      hint: spent.cwd,
      spent,
    })),
  session: ({ sessions }) =>
    sessions.map((spent) => ({
      key: spent.uid,
      name: spent.title || words().report.untitled,
      aside: placeText(spent),
      spent,
    })),
  day: ({ days, now }) =>
    days
      .filter(({ tokens }) => sumOf(tokens) > 0)
      .map((spent) => ({ key: spent.date, name: words().day(spent.from, now), spent }))
      .reverse(),
} satisfies Record<string, (report: Report) => Row[]>;
type Grouping = keyof typeof GROUPINGS;

export function Tokens({ report }: { report: Report }): VNode | null {
  const text = words().report;
  const offered = (Object.keys(GROUPINGS) as Grouping[]).filter((name) => name !== 'day' || report.days.length > 1);
  const [chosen, setGrouping] = useState<Grouping>('model');
  const grouping = offered.includes(chosen) ? chosen : 'model';
  const [rows, toggle] = useShortlist<Row>(GROUPINGS[grouping](report), FEW_ROWS);
  if (report.models.length === 0) return null;
  return (
    <section class="tokens" aria-labelledby="tokens">
      <div class="tokens-head">
        <h2 id="tokens">{describeTotal(words(), report.total)}</h2>
        <Choice
          label={text.groupBy}
          value={grouping}
          options={Object.fromEntries(offered.map((name) => [name, text.groupings[name]]))}
          onChange={(name) => setGrouping(name as Grouping)}
        />
      </div>
      <table>
        <thead>
          <tr>
            {[text.groupings[grouping], ...COLUMNS.map((kind) => text.columns[kind]), text.price].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, name, aside, hint, spent }) => (
            <tr key={key}>
              <th scope="row" class="clip" title={hint ?? [name, aside].join('\n')}>
                {name}
                {aside && <span class="soft">{aside}</span>}
              </th>
              {COLUMNS.map((kind) => (
                <td key={kind}>{words().roughly(spent.tokens[kind])}</td>
              ))}
              <td data-priced={spent.cost !== null}>{describeCost(words(), spent)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {toggle}
      <p class="soft">
        {text.notABill} {report.total.unpricedTokens > 0 && text.leftOut(report.total.unpricedTokens)}
      </p>
    </section>
  );
}
