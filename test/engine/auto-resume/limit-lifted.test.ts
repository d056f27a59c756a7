import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR } from '../../../src/core/time.ts';
import tellLiftedLimits from '../../../src/engine/auto-resume/limit-lifted.ts';
import { loadSettings } from '../../../src/engine/settings/settings-file.ts';
import { gauge, limited, NOW, RESET, viewOf } from '../../core/auto-resume/support.ts';

test('a session is told of once, though its account meets another limit later', async () => {
  const { settings } = await loadSettings();
  vi.useFakeTimers({ now: NOW });
  const hub = Object.assign(new EventEmitter(), { settings, snapshot: viewOf([limited()]), notify: vi.fn() });
  onTestFinished(tellLiftedLimits(hub));
  onTestFinished(() => void vi.useRealTimers());
  vi.advanceTimersByTime(RESET + HOUR - NOW);
  hub.snapshot = viewOf([limited()], [gauge(RESET + 2 * HOUR, 100)]);
  hub.emit('snapshot', hub.snapshot, { changed: [], removed: [] });
  vi.advanceTimersByTime(2 * HOUR);
  expect(hub.notify).toHaveBeenCalledOnce();
});
