import { type Desktop, NO_WINDOW } from './desktop.ts';

const CALLS = [
  ['kernel32', 'bool FreeConsole()'],
  ['kernel32', 'bool AttachConsole(int pid)'],
  ['kernel32', 'IntPtr GetConsoleWindow()'],
  ['user32', 'IntPtr GetAncestor(IntPtr window, int kind)'],
  ['user32', 'int GetWindowTextLength(IntPtr window)'],
  ['user32', 'bool IsWindowVisible(IntPtr window)'],
  ['user32', 'bool IsIconic(IntPtr window)'],
  ['user32', 'bool ShowWindow(IntPtr window, int how)'],
  ['user32', 'bool SetForegroundWindow(IntPtr window)'],
].map(([library, call]) => `[DllImport("${library}.dll")] public static extern ${call};`);

const [ROOT_OWNER, RESTORE] = [3, 9];
const FAILURES: Record<string, string> = { 2: NO_WINDOW, 3: 'Windows refused to bring its window forward' };

/**
 * Windows Terminal is no ancestor of a shell that the Start menu opened, and one process has all of its windows,
 * but the right window owns the shell's console. The result is an exit code, as the script gives up its own console.
 */
const raiseScript = (pids: number[]): string => `
$pids = @(${pids.join(',')})
$w = Add-Type -Name Calls -Namespace Island -PassThru -MemberDefinition '${CALLS.join(' ')}'
$window = Get-Process -Id $pids -ErrorAction Ignore | Where-Object { $_.MainWindowHandle -ne 0 -and $_.Name -ne 'explorer' } |
  Sort-Object { $pids.IndexOf($_.Id) } | Select-Object -First 1 -ExpandProperty MainWindowHandle
[void]$w::FreeConsole()
if ($w::AttachConsole($pids[0])) {
  $owner = $w::GetAncestor($w::GetConsoleWindow(), ${ROOT_OWNER})
  [void]$w::FreeConsole()
  if ($w::IsWindowVisible($owner) -and $w::GetWindowTextLength($owner) -gt 0) { $window = $owner }
}
if (-not $window) { [Environment]::Exit(2) }
if ($w::IsIconic($window)) { [void]$w::ShowWindow($window, ${RESTORE}) }
[Environment]::Exit($(if ($w::SetForegroundWindow($window)) { 0 } else { 3 }))`;

export const windows: Desktop = {
  windowOf: async (chain, _titles, machine) => ({
    id: String(chain[0].pid),
    extent: 'window',
    async raise() {
      const script = Buffer.from(raiseScript(chain.map(({ pid }) => pid)), 'utf16le').toString('base64');
      await machine
        .run('powershell.exe', ['-NoProfile', '-NonInteractive', '-EncodedCommand', script])
        .catch((error: NodeJS.ErrnoException) => {
          throw new Error(FAILURES[error.code ?? ''] ?? 'PowerShell could not look for its window');
        });
    },
    isInFront: async () => false,
  }),
  openLink: (link, machine) => machine.run('rundll32.exe', ['url.dll,FileProtocolHandler', link]),
  // The `code` command is a batch file, through which a folder's name cannot be passed safely.
  showFolder: ({ process, program }, folder, machine) =>
    machine.run(/^"?([^"]+?\.exe)/i.exec(process.command)?.[1] ?? program, [folder]),
};
