// Synthesizes assets/sounds. They are WAV because the player that comes with Windows takes nothing else.
import { writeFileSync } from 'node:fs';

const RATE = 22050;

/** A struck note: a quick attack, an octave above it for body, and a decay to silence. */
function strike({ at, hertz, length, gain }, time) {
  const age = time - at;
  if (age < 0 || age > length) return 0;
  const envelope = Math.min(1, age / 0.006) * (1 - age / length) ** 2.5;
  const angle = 2 * Math.PI * hertz * age;
  return gain * envelope * (Math.sin(angle) + 0.2 * Math.sin(2 * angle));
}

function write(name, notes) {
  const samples = Math.ceil(RATE * Math.max(...notes.map((note) => note.at + note.length)));
  const wav = Buffer.alloc(44 + samples * 2);
  wav.write('RIFF....WAVEfmt ....................data');
  for (const [offset, value] of [
    [4, wav.length - 8],
    [16, 16],
    [24, RATE],
    [28, RATE * 2],
    [40, samples * 2],
  ]) {
    wav.writeUInt32LE(value, offset);
  }
  for (const [offset, value] of [
    [20, 1],
    [22, 1],
    [32, 2],
    [34, 16],
  ])
    wav.writeUInt16LE(value, offset);
  for (let index = 0; index < samples; index++) {
    const level = notes.reduce((sum, note) => sum + strike(note, index / RATE), 0);
    wav.writeInt16LE(Math.round(level * 32767), 44 + index * 2);
  }
  writeFileSync(new URL(`../assets/sounds/${name}.wav`, import.meta.url), wav);
}

write('stalled', [
  { at: 0, hertz: 784, length: 0.16, gain: 0.4 },
  { at: 0.17, hertz: 784, length: 0.16, gain: 0.4 },
  { at: 0.34, hertz: 587, length: 0.32, gain: 0.45 },
]);
write('your-turn', [
  { at: 0, hertz: 659, length: 0.5, gain: 0.18 },
  { at: 0.11, hertz: 988, length: 0.7, gain: 0.18 },
]);
