import { join } from 'node:path';
import { failure } from '../../core/messages/message.ts';
import { outputOf } from '../../system/run.ts';
import type { Sound } from '../../ui/ipc/intents.ts';

const FILES: Record<Sound, string> = { stalled: 'stalled.wav', yourTurn: 'your-turn.wav' };

type Command = [program: string, ...args: string[]];

/** The players to try, in order. PowerShell reads the path from the environment, so that it is never script text. */
export function playersOf(platform: NodeJS.Platform, file: string): Command[] {
  if (platform === 'darwin') return [['afplay', file]];
  if (platform === 'win32') {
    const script = '(New-Object Media.SoundPlayer $env:AGENT_ISLAND_SOUND).PlaySync()';
    // Constrained Language Mode refuses that script, and then the system's own sound stands in.
    return [
      ['powershell', '-NoProfile', '-NonInteractive', '-Command', script],
      ['rundll32', 'user32.dll,MessageBeep'],
    ];
  }
  return ['paplay', 'pw-play', 'aplay'].map((player) => [player, file]);
}

export async function playSound(sound: Sound): Promise<void> {
  // Another program cannot read inside the archive.
  const file = join(__dirname, '..', 'sounds', FILES[sound]).replace(/\.asar(?=[\\/])/, '.asar.unpacked');
  const players = playersOf(process.platform, file);
  for (const [program, ...args] of players) {
    if ((await outputOf(program, args, { env: { AGENT_ISLAND_SOUND: file } })) !== null) return;
  }
  throw failure({ code: 'no-sound-player', tried: players.map(([program]) => program) });
}
