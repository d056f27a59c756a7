import { expect, test } from 'vitest';
import { providerInfos } from '../../src/engine/providers/index.ts';
import { drawTray as draw } from '../../src/ui/tray-picture.ts';

const drawTray = (byProvider, ...rest) =>
  draw(
    providerInfos(),
    Object.entries(byProvider).map(([provider, indicator]) => ({ provider, ...indicator })),
    ...rest,
  );
const signal = (state, count = 0, dot = false) => ({ state, count, dot });
const idle = signal('idle');
const alpha = ({ pixels }) => pixels.filter((_, index) => index % 4 === 3);
const differingPixels = (a, b) =>
  a.pixels.filter((value, index) => index % 4 === 3 && Math.abs(value - b.pixels[index]) > 64).length;

test.each([
  ['wide', 17],
  ['square', 16],
])('every state of every provider reads from a still %s frame without colour', (shape, height) => {
  const states = [signal('idle', 0, true), signal('working'), signal('your-turn'), signal('stalled')];
  const pictures = [
    { claude: idle, codex: idle },
    ...states.flatMap((state) => [
      { claude: state, codex: idle },
      { claude: idle, codex: state },
    ]),
  ].map((signals) => drawTray(signals, shape, height, 0));
  for (const [index, picture] of pictures.entries()) {
    for (const other of pictures.slice(index + 1)) expect(differingPixels(picture, other)).toBeGreaterThan(7);
  }
});

test('each count has its own picture, up to nine', () => {
  const picture = (count) => alpha(drawTray({ claude: signal('your-turn', count), codex: idle }, 'wide', 17, 0)).join();
  expect(new Set(Array.from({ length: 11 }, (_, count) => picture(count))).size).toBe(11);
  expect(picture(40)).toBe(picture(10));
});

test.each(['working', 'your-turn'])('%s moves, and its loop ends where it began', (state) => {
  const at = (phase) => drawTray({ claude: signal(state), codex: signal(state) }, 'wide', 34, phase);
  expect(differingPixels(at(0), at(0.25))).toBeGreaterThan(10);
  expect(differingPixels(at(0), at(1))).toBe(0);
});

test.each(['idle', 'working', 'your-turn', 'stalled'])('%s stands out on light and dark bars', (state) => {
  const { pixels } = drawTray({ claude: signal(state), codex: idle }, 'wide', 34, 0);
  const at = pixels.findIndex((value, index) => index % 4 === 3 && value === 255 && (index >> 2) % 75 < 34) - 3;
  const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = 0.0722 * linear(pixels[at]) + 0.7152 * linear(pixels[at + 1]) + 0.2126 * linear(pixels[at + 2]);
  expect(1.05 / (luminance + 0.05)).toBeGreaterThan(3);
  expect((luminance + 0.05) / (linear(0x28) + 0.05)).toBeGreaterThan(3);
});
