import { asFields, asTime, type Fields } from '../../json.ts';

/** Resuming and compressing both load the history anew, and append the session's id. */
const isReload = ({ $set }: Fields): boolean => 'sessionId' in asFields($set);

export const isReply = ({ type, model }: Fields): boolean => type === 'gemini' && model !== undefined;

/** Leaves out each compression: its mark, its summary, and the messages that it keeps, which follow with nothing between. */
export function withoutCopies(all: Fields[]): Fields[] {
  const records = all.filter((record) => record.id ?? record.$set ?? record.$patch ?? record.$rewindTo);
  let isCopying = false;
  return records.filter((record, index) => {
    isCopying = isReload(record)
      ? records[index + 1]?.type === 'user' && records[index + 2]?.type === 'gemini'
      : isCopying && record.type !== undefined;
    return !isCopying;
  });
}

/** When the session was resumed, if those last records show that it was. The mark itself has no time. */
export function resumedAt(records: Fields[], modifiedAt: number | null): number | null {
  const own = withoutCopies(records);
  const mark = own.findLastIndex(isReload);
  if (mark < 0) return null;
  const next = own.slice(mark + 1).find(({ $set }) => $set);
  // Any CLI that opens in the folder may append a summary, so that says nothing of this session.
  return next ? ('summary' in asFields(next.$set) ? null : asTime(asFields(next.$set).lastUpdated)) : modifiedAt;
}
