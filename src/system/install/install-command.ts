import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { failure, type Message } from '../../core/messages/message.ts';
import { loginEnvironment } from '../shell/login-shell.ts';
import { batchShim, SHIM_MARK, shellShim, thisInstallation } from './command-shim.ts';

const NAME = 'agent-island';

/** Folders of the user's own that are usually on the PATH, so that no password is needed. */
function shims(): { folder: string; texts: Record<string, string> } {
  const installation = thisInstallation();
  if (process.platform !== 'win32')
    return { folder: join(homedir(), '.local', 'bin'), texts: { [NAME]: shellShim(installation) } };
  const local = process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  // Git Bash, through which an agent may run its status line, finds no `.cmd`.
  const forBash = shellShim({ ...installation, executable: installation.executable.replaceAll('\\', '/') });
  return {
    folder: join(local, 'Microsoft', 'WindowsApps'),
    texts: { [`${NAME}.cmd`]: batchShim(installation, local), [NAME]: forBash },
  };
}

async function isSomeoneElses(path: string): Promise<boolean> {
  const exists = await lstat(path).then(Boolean, () => false);
  return exists && !(await readFile(path, 'utf8').catch(() => '')).includes(SHIM_MARK);
}

/** Gives someone who used an installer the `agent-island` command. Returns what to tell them. */
export async function installCommand(): Promise<Message> {
  const { folder, texts } = shims();
  const files = Object.entries(texts).map(([name, text]) => ({ path: join(folder, name), text }));
  for (const { path } of files) if (await isSomeoneElses(path)) throw failure({ code: 'command-name-taken', path });
  await mkdir(folder, { recursive: true });
  for (const { path, text } of files) await writeFile(path, text, { mode: 0o755 });
  const searched = [process.env.PATH, (await loginEnvironment()).PATH].join(delimiter).split(delimiter);
  return searched.some((each) => each && relative(each, folder) === '')
    ? { code: 'command-installed', path: join(folder, NAME) }
    : { code: 'command-installed-off-path', folder };
}
