import { failure, type Message } from '../../core/messages/message.ts';
import { powershellArguments } from '../powershell.ts';
import type { RunFailure } from '../run.ts';
import type { Desktop } from './desktop.ts';

const CALLS = [
  ['kernel32', 'bool FreeConsole()'],
  ['kernel32', 'bool AttachConsole(int pid)'],
  ['kernel32', 'IntPtr GetConsoleWindow()'],
  ['kernel32', 'int GetCurrentThreadId()'],
  ['user32', 'IntPtr GetAncestor(IntPtr window, int kind)'],
  ['user32', 'IntPtr GetForegroundWindow()'],
  ['user32', 'int GetWindowThreadProcessId(IntPtr window, IntPtr pid)'],
  ['user32', 'int GetWindowTextLength(IntPtr window)'],
  ['user32', 'bool IsWindowVisible(IntPtr window)'],
  ['user32', 'bool IsIconic(IntPtr window)'],
  ['user32', 'bool ShowWindow(IntPtr window, int how)'],
  ['user32', 'bool AttachThreadInput(int from, int to, bool attach)'],
  ['user32', 'bool BringWindowToTop(IntPtr window)'],
  ['user32', 'bool SetForegroundWindow(IntPtr window)'],
].map(([library, call]) => `[DllImport("${library}.dll")] public static extern ${call};`);

const [ROOT_OWNER, RESTORE] = [3, 9];
const EXIT = { noWindow: 2, refused: 3, tied: 4, restricted: 5 };

/**
 * Takes the pids of each chain. Windows Terminal is no ancestor of a shell that the Start menu opened, and one process
 * has all of its windows, but the right window owns the shell's console. Windows refuses the front to a process that
 * had no recent input, as after a click on a toast, unless it shares the input of the window that is there.
 * The result is an exit code, as the script gives up its own console.
 */
export const raiseScript = (chains: number[][]): string => `
if ($ExecutionContext.SessionState.LanguageMode -ne 'FullLanguage') { exit ${EXIT.restricted} }
$w = Add-Type -Name Calls -Namespace Island -PassThru -MemberDefinition '${CALLS.join(' ')}'
function Find-Window([int[]]$pids) {
  $window = Get-Process -Id $pids -ErrorAction Ignore | Where-Object { $_.MainWindowHandle -ne 0 -and $_.Name -ne 'explorer' } |
    Sort-Object { [Array]::IndexOf($pids, $_.Id) } | Select-Object -First 1 -ExpandProperty MainWindowHandle
  [void]$w::FreeConsole()
  if ($w::AttachConsole($pids[0])) {
    $owner = $w::GetAncestor($w::GetConsoleWindow(), ${ROOT_OWNER})
    [void]$w::FreeConsole()
    if ($w::IsWindowVisible($owner) -and $w::GetWindowTextLength($owner) -gt 0) { $window = $owner }
  }
  if (-not $window) { [Environment]::Exit(${EXIT.noWindow}) }
  $window
}
$windows = @(${chains.map((pids) => `Find-Window @(${pids.join(',')})`).join('; ')})
$window = $windows[0]
if (@($windows -ne $window).Count -gt 0) { [Environment]::Exit(${EXIT.tied}) }
if ($w::IsIconic($window)) { [void]$w::ShowWindow($window, ${RESTORE}) }
if ($w::SetForegroundWindow($window)) { [Environment]::Exit(0) }
$own = $w::GetCurrentThreadId()
$front = $w::GetWindowThreadProcessId($w::GetForegroundWindow(), [IntPtr]::Zero)
[void]$w::AttachThreadInput($own, $front, $true)
[void]$w::BringWindowToTop($window)
$raised = $w::SetForegroundWindow($window)
[void]$w::AttachThreadInput($own, $front, $false)
[Environment]::Exit($(if ($raised) { 0 } else { ${EXIT.refused} }))`;

export const windows: Desktop = {
  async raise(chains, _titles, machine) {
    const causes: Record<string, Message> = {
      [EXIT.noWindow]: { code: 'no-window' },
      [EXIT.refused]: { code: 'raise-refused' },
      [EXIT.tied]: { code: 'windows-tied', count: chains.length },
      [EXIT.restricted]: { code: 'raise-restricted' },
    };
    const script = raiseScript(chains.map((chain) => chain.map(({ pid }) => pid)));
    await machine.run('powershell.exe', powershellArguments(script)).catch(({ code }: RunFailure) => {
      throw failure(causes[String(code)] ?? { code: 'window-search-failed' });
    });
    return 'window';
  },
  isInFront: async () => false,
  openLink: (link, machine) => machine.run('rundll32.exe', ['url.dll,FileProtocolHandler', link]),
  // The `code` command is a batch file, through which a folder's name cannot be passed safely.
  showFolder: ({ process, program }, folder, machine) =>
    machine.run(/^"?([^"]+?\.exe)/i.exec(process.command)?.[1] ?? program, [folder]),
};
