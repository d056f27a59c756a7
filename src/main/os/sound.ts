import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SECOND } from '../../core/time.ts';
import type { Sound } from '../../ui/ipc/intents.ts';

const FILES: Record<Sound, string> = { stalled: 'stalled.wav', yourTurn: 'your-turn.wav' };

type Command = [program: string, ...args: string[]];

/** The players to try, in order. PowerShell reads the path from the environment, so that it is never script text. */
export function playersOf(platform: NodeJS.Platform, file: string): Command[] {
  if (platform === 'darwin') return [['afplay', file]];
  if (platform === 'win32') {
    const script = '(New-Object Media.SoundPlayer $env:AGENT_ISLAND_SOUND).PlaySync()';
    return [['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', script]];
  }
  return ['paplay', 'pw-play', 'aplay'].map((player) => [player, file]);
}

export async function playSound(sound: Sound): Promise<void> {
  // Another program cannot read inside the archive.
  const file = join(__dirname, '..', 'sounds', FILES[sound]).replace(/\.asar(?=[\\/])/, '.asar.unpacked');
  const options = { env: { ...process.env, AGENT_ISLAND_SOUND: file }, timeout: 10 * SECOND, windowsHide: true };
  const players = playersOf(process.platform, file);
  for (const [program, ...args] of players) {
    const played = await promisify(execFile)(program, args, options).catch(() => null);
    if (played) return;
  }
  throw new Error(`No sound could be played. Tried ${players.map(([program]) => program).join(', ')}.`);
}
