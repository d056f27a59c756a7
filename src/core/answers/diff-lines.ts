export type DiffLine =
  /** A path is null on the side where the file does not exist. */
  | { kind: 'file'; from: string | null; to: string | null }
  | { kind: 'gap' }
  | { kind: 'added' | 'removed' | 'same'; text: string };

const KINDS = new Map<string | undefined, 'added' | 'removed' | 'same'>([
  ['+', 'added'],
  ['-', 'removed'],
  [' ', 'same'],
]);

const pathIn = (header: string): string | null => (header.slice(4) === '/dev/null' ? null : header.slice(4));

/** A unified diff, line by line. Only the positions of its hunks are left out. */
export function diffLines(diff: string): DiffLine[] {
  const lines = diff.replace(/\n$/, '').split('\n');
  const parsed: DiffLine[] = [];
  /** How many lines of the old and new file the hunk still has, where it says. */
  let owed = 0;
  for (let index = 0; index < lines.length; index++) {
    const [line = '', next = '', third = '@@'] = lines.slice(index, index + 3);
    const kind = KINDS.get(line[0]);
    // A removed `-- a` before an added `++ b` looks just like a file's header.
    if (owed <= 0 && line.startsWith('--- ') && next.startsWith('+++ ') && third.startsWith('@@')) {
      parsed.push({ kind: 'file', from: pathIn(line), to: pathIn(next) });
      index++;
    } else if (line.startsWith('@@')) {
      const counts = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
      owed = counts ? Number(counts[1] ?? 1) + Number(counts[2] ?? 1) : 0;
      if (parsed.at(-1)?.kind !== 'file') parsed.push({ kind: 'gap' });
    } else {
      parsed.push({ kind: kind ?? 'same', text: kind ? line.slice(1) : line });
      if (kind) owed -= kind === 'same' ? 2 : 1;
    }
  }
  return parsed;
}
