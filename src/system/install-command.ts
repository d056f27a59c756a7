import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { batchShim, SHIM_MARK, shellShim } from './command-shim.ts';
import { loginEnvironment } from './login-shell.ts';

/** Folders of the user's own that are usually on the PATH, so that no password is needed. */
function shim(): { path: string; text: string } {
  const script = join(__dirname, '..', 'cli', 'agent-island.cjs');
  const installation = { executable: process.execPath, script, appImage: process.env.APPIMAGE ?? null };
  if (process.platform !== 'win32')
    return { path: join(homedir(), '.local', 'bin', 'agent-island'), text: shellShim(installation) };
  const local = process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local');
  return { path: join(local, 'Microsoft', 'WindowsApps', 'agent-island.cmd'), text: batchShim(installation, local) };
}

/** Gives someone who used an installer the `agent-island` command. Returns what to tell them. */
export async function installCommand(): Promise<string> {
  const { path, text } = shim();
  const isTaken = await lstat(path).then(Boolean, () => false);
  if (isTaken && !(await readFile(path, 'utf8').catch(() => '')).includes(SHIM_MARK)) {
    throw new Error(`${path} is there already, and was left alone.`);
  }
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { mode: 0o755 });
  const folders = [process.env.PATH, (await loginEnvironment()).PATH].join(delimiter).split(delimiter);
  return folders.includes(dirname(path))
    ? `Installed as ${path}.`
    : `Installed. Add ${dirname(path)} to your PATH to use it.`;
}
