import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeBeside, placeTopCentre } from '../../src/ui/placement.ts';

const size = { width: 400, height: 300 };
const icon = (x, y) => ({ x, y, width: 24, height: 24 });

test('the popover hangs under a menu bar icon, and stands on a taskbar', () => {
  expect(placeBeside(icon(900, 0), size, { x: 0, y: 24, width: 1440, height: 876 })).toMatchObject({ x: 712, y: 30 });
  expect(placeBeside(icon(1400, 870), size, { x: 0, y: 0, width: 1440, height: 860 })).toMatchObject({
    x: 1034,
    y: 554,
  });
});

test('the popover stays within any work area, on whole pixels', () => {
  const place = fc.integer({ min: -4000, max: 4000 });
  const length = fc.integer({ min: 50, max: 4000 });
  const rectangle = fc.record({ x: place, y: place, width: length, height: length });
  fc.assert(
    fc.property(rectangle, rectangle, rectangle, (anchor, wanted, area) => {
      const { x, y, width, height } = placeBeside(anchor, wanted, area);
      expect([x, y, width, height].every(Number.isInteger)).toBe(true);
      expect(Math.min(x - area.x, area.x + area.width - x - width)).toBeGreaterThan(0);
      expect(Math.min(y - area.y, area.y + area.height - y - height)).toBeGreaterThan(0);
    }),
  );
});

test('the island is centred on a display that is not the primary one', () => {
  const display = { x: -1512, y: 200, width: 1512, height: 982 };
  expect(placeTopCentre({ width: 260, height: 37 }, display)).toEqual({ x: -886, y: 200, width: 260, height: 37 });
});
