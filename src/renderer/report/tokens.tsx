import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Report, Spending } from '../../core/report/report.ts';
import { projectOf } from '../../core/snapshot.ts';
import { describeTotal, describeUnpriced, formatCost, formatCount, formatDay } from '../../ui/report/words.ts';
import { Choice } from '../controls/inputs.tsx';
import { useShortlist } from './shortlist.tsx';

const FEW_ROWS = 5;
const COLUMNS = { input: 'Input', output: 'Output', cacheWrite: 'Cache write', cacheRead: 'Cache read' } as const;

interface Row {
  key: string;
  name: string;
  hint?: string | null;
  spent: Spending;
}

const GROUPINGS = {
  Model: ({ models }) => models.map((spent) => ({ key: `${spent.provider} ${spent.model}`, name: spent.model, spent })),
  Project: ({ projects }) =>
    projects.map((spent) => ({ key: `${spent.cwd}`, name: projectOf(spent) || 'No folder', hint: spent.cwd, spent })),
  Session: ({ sessions }) => sessions.map((spent) => ({ key: spent.uid, name: spent.title ?? spent.id, spent })),
  Day: ({ days }) =>
    days
      .filter(({ cost }) => cost !== 0)
      .map((spent) => ({ key: spent.date, name: formatDay(spent.from), spent }))
      .reverse(),
} satisfies Record<string, (report: Report) => Row[]>;
type Grouping = keyof typeof GROUPINGS;

export function Tokens({ report }: { report: Report }): VNode | null {
  const offered = (Object.keys(GROUPINGS) as Grouping[]).filter((name) => name !== 'Day' || report.days.length > 1);
  const [chosen, setGrouping] = useState<Grouping>('Model');
  const grouping = offered.includes(chosen) ? chosen : 'Model';
  const [rows, toggle] = useShortlist<Row>(GROUPINGS[grouping](report), FEW_ROWS);
  if (report.models.length === 0) return null;
  return (
    <section class="tokens" aria-labelledby="tokens">
      <div class="tokens-head">
        <h2 id="tokens">{describeTotal(report.total)}</h2>
        <Choice
          label="Group tokens by"
          value={grouping}
          options={Object.fromEntries(offered.map((name) => [name, name]))}
          onChange={(name) => setGrouping(name as Grouping)}
        />
      </div>
      <table>
        <thead>
          <tr>
            {[grouping, ...Object.values(COLUMNS), 'API price'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, name, hint, spent }) => (
            <tr key={key}>
              <th scope="row" class="clip" title={hint ?? name}>
                {name}
              </th>
              {(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((kind) => (
                <td key={kind}>{formatCount(spent.tokens[kind])}</td>
              ))}
              <td data-priced={spent.cost !== null}>{formatCost(spent)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {toggle}
      <p class="soft">What these tokens would cost at list prices, not your bill. {describeUnpriced(report.total)}</p>
    </section>
  );
}
