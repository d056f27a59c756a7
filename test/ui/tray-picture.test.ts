import { expect, test } from 'vitest';
import { trayStateOf } from '../../src/core/alerts/tray-state.ts';
import { providerInfos } from '../../src/engine/providers/index.ts';
import { drawTray as draw, marksFor } from '../../src/ui/tray-picture.ts';
import { session } from '../support/sessions.ts';

const drawTray = (byProvider, ...rest) =>
  draw(
    providerInfos(),
    Object.entries(byProvider).map(([provider, look]) => ({ provider, ...look })),
    ...rest,
  );
const signal = (state, count = 0, dot = false) => ({ state, count, dot });
const idle = signal('idle');
const alpha = ({ pixels }) => pixels.filter((_, index) => index % 4 === 3);
const differingPixels = (a, b) =>
  a.pixels.filter((value, index) => index % 4 === 3 && Math.abs(value - b.pixels[index]) > 64).length;

test.each(providerInfos())('every state of $name reads from a still 16 px frame without colour', ({ id }) => {
  const looks = [
    idle,
    signal('idle', 0, true),
    signal('working'),
    signal('your-turn'),
    signal('your-turn', 2),
    signal('stalled'),
    signal('stalled', 2),
  ];
  const pictures = looks.map((look) => drawTray({ [id]: look }, 16, 0));
  for (const [index, picture] of pictures.entries()) {
    for (const other of pictures.slice(index + 1)) expect(differingPixels(picture, other)).toBeGreaterThan(7);
  }
});

test('a square shows the most urgent agent with the count of all, and a menu bar three agents', () => {
  const reasons = { a: 'tool', b: 'approval', c: 'error', d: 'question' };
  const sessions = Object.entries(reasons).map(([provider, reason]) => session({ provider, reason }));
  const tray = trayStateOf({ sessions, sources: [], links: [] });
  expect(marksFor(tray, 'square')).toEqual([{ provider: 'c', state: 'stalled', count: 2, dot: false }]);
  expect(marksFor(tray, 'wide').map(({ provider }) => provider)).toEqual(['b', 'c', 'd']);
});

test('a menu bar shows with a dot that a fourth agent asks too', () => {
  const sessions = [...'abcd'].map((provider) => session({ provider, reason: 'approval' }));
  const dots = (some) =>
    marksFor(trayStateOf({ sessions: some, sources: [], links: [] }), 'wide').map(({ dot }) => dot);
  expect([dots(sessions), dots(sessions.slice(1))]).toEqual([
    [false, false, true],
    [false, false, false],
  ]);
});

test.each(['your-turn', 'stalled'])('each count has its own picture on a %s mark, up to nine', (state) => {
  const picture = (count) => alpha(drawTray({ claude: signal(state, count), codex: idle }, 17, 0)).join();
  expect(new Set(Array.from({ length: 11 }, (_, count) => picture(count))).size).toBe(11);
  expect(picture(40)).toBe(picture(10));
});

test.each(['working', 'your-turn'])('%s moves, and its loop ends where it began', (state) => {
  const at = (phase) => drawTray({ claude: signal(state), codex: signal(state) }, 34, phase);
  expect(differingPixels(at(0), at(0.25))).toBeGreaterThan(10);
  expect(differingPixels(at(0), at(1))).toBe(0);
});

test.each([idle, signal('working'), signal('your-turn'), signal('your-turn', 1), signal('stalled')])(
  '%o stands out on light and dark bars',
  (look) => {
    const { pixels } = drawTray({ claude: look, codex: idle }, 34, 0);
    const at = pixels.findIndex((value, index) => index % 4 === 3 && value === 255 && (index >> 2) % 75 < 34) - 3;
    const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
    const luminance = 0.0722 * linear(pixels[at]) + 0.7152 * linear(pixels[at + 1]) + 0.2126 * linear(pixels[at + 2]);
    expect(1.05 / (luminance + 0.05)).toBeGreaterThan(3);
    expect((luminance + 0.05) / (linear(0x28) + 0.05)).toBeGreaterThan(3);
  },
);
