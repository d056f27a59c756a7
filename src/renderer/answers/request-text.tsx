import type { VNode } from 'preact';
import { type DiffLine, diffLines } from '../../core/answers/diff-lines.ts';
import { piecesOf } from '../../core/answers/visible.ts';
import type { Request } from '../../core/snapshot.ts';
import { useView } from '../view.ts';
import { words } from '../words.ts';

/** Text from an agent, with each hidden character named. */
export const Visible = ({ text }: { text: string }): VNode => (
  <>
    {piecesOf(text).map((piece, index) =>
      piece.isHidden ? (
        <mark key={index} title={words().answers.hiddenCharacter}>
          {piece.text}
        </mark>
      ) : (
        piece.text
      ),
    )}
  </>
);

function within(path: string, folder: string | null): string | null {
  const rest = folder && path.startsWith(folder) ? path.slice(folder.length) : null;
  return rest !== null && /^([\\/]|$)/.test(rest) ? rest : null;
}

/** Shortens a path without cutting it or hiding anything in it. */
export function useWholePath(): (path: string, folder?: string | null) => string {
  const { homeFolder } = useView();
  return (path, folder = null) => {
    const inHome = within(path, homeFolder);
    return within(path, folder)?.slice(1) || (inHome === null ? path : `~${inHome}`);
  };
}

function FileLine({ from, to, cwd }: DiffLine & { kind: 'file'; cwd: string | null }): VNode {
  const short = useWholePath();
  const { newFile, deletedFile, movedFrom } = words().answers;
  const note = from === null ? newFile : to === null ? deletedFile : from === to ? '' : movedFrom(short(from, cwd));
  return (
    <div data-line="file">
      <Visible text={short(to ?? from ?? '', cwd)} />{' '}
      <span>
        <Visible text={note} />
      </span>
    </div>
  );
}

const MARKS = { added: '+', removed: '−', same: ' ' };

const Diff = ({ text, cwd }: { text: string; cwd: string | null }): VNode => (
  <>
    {diffLines(text).map((line, index) =>
      line.kind === 'file' ? (
        <FileLine key={index} {...line} cwd={cwd} />
      ) : line.kind === 'gap' ? (
        <div key={index} data-line="gap" />
      ) : (
        <div key={index} data-line={line.kind}>
          <span>{MARKS[line.kind]}</span>
          <span>
            <Visible text={line.text} />
          </span>
        </div>
      ),
    )}
  </>
);

/** Markdown stays as it was written, so that nothing in it is out of sight. */
const Plan = ({ text }: { text: string }): VNode => (
  <>
    {text.split('\n').map((line, index) => (
      <div key={index} data-line={/^#+ /.test(line) ? 'heading' : line === '' ? 'blank' : undefined}>
        <Visible text={line} />
      </div>
    ))}
  </>
);

/** `cwd` is the session's folder, from which the paths of a diff are given. */
export function RequestText({ kind, text, cwd }: { kind: Request['kind']; text: string; cwd: string | null }): VNode {
  if (kind === 'edit') return <Diff text={text} cwd={cwd} />;
  return kind === 'plan' ? <Plan text={text.trimEnd()} /> : <Visible text={text} />;
}
