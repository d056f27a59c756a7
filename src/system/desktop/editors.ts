import type { ProcessInfo } from '../../core/processes.ts';
import type { ProcessChain } from '../terminals/process-chain.ts';

/** VS Code and its forks. `names` are those of the macOS bundle and of the Windows and Linux programs. */
const EDITORS = [
  { name: 'VS Code', program: 'code', scheme: 'vscode', names: 'Visual Studio Code|code' },
  {
    name: 'VS Code Insiders',
    program: 'code-insiders',
    scheme: 'vscode-insiders',
    names: 'Visual Studio Code - Insiders|code - insiders|code-insiders',
  },
  { name: 'VSCodium', program: 'codium', scheme: 'vscodium', names: 'vscodium|codium' },
  { name: 'Cursor', program: 'cursor', scheme: 'cursor', names: 'cursor' },
  { name: 'Windsurf', program: 'windsurf', scheme: 'windsurf', names: 'windsurf' },
];

export type Editor = (typeof EDITORS)[number] & { process: ProcessInfo };

const programPattern = (names: string): RegExp =>
  new RegExp(`^(\\S*/(${names})( |$)|/.*/(${names})\\.app/Contents/|"?[a-z]:[^"]*\\\\(${names})\\.exe)`, 'i');

export function editorAround(chain: ProcessChain): Editor | null {
  for (const process of chain) {
    const editor = EDITORS.find(({ names }) => programPattern(names).test(process.command));
    if (editor) return { ...editor, process };
  }
  return null;
}
