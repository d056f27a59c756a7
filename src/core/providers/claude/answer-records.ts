import { asFields, asList, asTime, type Fields } from '../../json.ts';
import type { HookCall } from './request-of.ts';

/** A record that the functions below look at has one of these in it. */
export const ANSWER_WORDS = ['"tool_use"', '"tool_result"', '"hook_permission_decision"'];

/** The CLI fills in and tidies a call's input before a hook sees it, so calls are told apart by their subject. */
const SUBJECTS = ['command', 'file_path', 'notebook_path', 'url', 'query', 'pattern'];

export const subjectOf = ({ tool, input }: Pick<HookCall, 'tool' | 'input'>): string =>
  JSON.stringify([tool, tool.startsWith('mcp__') ? input : SUBJECTS.map((name) => input[name])]);

const blocksOf = (record: Fields): Fields[] => asList(asFields(record.message).content).map(asFields);

const since = (records: Fields[], time: number): Fields[] =>
  records.filter(({ timestamp }) => (asTime(timestamp) ?? 0) >= time);

/** The record of that call's result, if it has had one since that time and no call like it is still open. */
export function resultOf(records: Fields[], subject: string, time: number): Fields | undefined {
  const ids = records
    .flatMap(blocksOf)
    .filter(
      ({ type, name, input }) =>
        type === 'tool_use' && subjectOf({ tool: String(name), input: asFields(input) }) === subject,
    )
    .map(({ id }) => id);
  const resultFor = (id: unknown): Fields | undefined =>
    records.find((record) => blocksOf(record).some((block) => block.tool_use_id === id));
  const results = ids.map(resultFor);
  return results.includes(undefined) ? undefined : since(results as Fields[], time).at(-1);
}

/** The CLI notes a hook's decision only when it was the one that counted. */
export const tookHookDecision = (records: Fields[], decision: 'allow' | 'deny', time: number): boolean =>
  since(records, time)
    .map(({ attachment }) => asFields(attachment))
    .some((attachment) => attachment.type === 'hook_permission_decision' && attachment.decision === decision);
