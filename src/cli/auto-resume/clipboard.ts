import { spawn } from 'node:child_process';
import { programPath } from '../../system/run.ts';

function copier(): [program: string, args: string[], encode: (text: string) => Buffer] {
  const utf8 = (text: string): Buffer => Buffer.from(text);
  if (process.platform === 'darwin') return ['/usr/bin/pbcopy', [], utf8];
  if (process.platform === 'win32') return ['clip', [], (text) => Buffer.from(`\ufeff${text}`, 'utf16le')];
  return process.env.WAYLAND_DISPLAY ? ['wl-copy', [], utf8] : ['xclip', ['-selection', 'clipboard'], utf8];
}

/** For the command, which has no Electron. Says whether the text was copied. */
export function copyText(text: string): Promise<boolean> {
  const [program, args, encode] = copier();
  // On Linux the copier stays to serve the text, and would hold any pipe that we read from.
  const child = spawn(programPath(program) ?? program, args, {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, LC_ALL: 'en_US.UTF-8' },
    windowsHide: true,
  });
  child.stdin.on('error', () => {}).end(encode(text));
  return new Promise((resolve) => child.on('error', () => resolve(false)).on('exit', (code) => resolve(code === 0)));
}
