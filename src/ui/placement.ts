export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  x: number;
  y: number;
}

const MARGIN = 6;

const clamp = (value: number, low: number, high: number): number => Math.round(Math.max(low, Math.min(value, high)));

export const centreOf = ({ x, y, width, height }: Rectangle): { x: number; y: number } => ({
  x: x + width / 2,
  y: y + height / 2,
});

export const contains = (area: Rectangle, { x, y }: { x: number; y: number }): boolean =>
  x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

/** Beside an icon on any edge of the screen, and wholly within the work area. */
export function placeBeside(icon: Rectangle, wanted: Size, area: Rectangle): Rectangle {
  const width = clamp(wanted.width, 1, area.width - 2 * MARGIN);
  const height = clamp(wanted.height, 1, area.height - 2 * MARGIN);
  const below = icon.y + icon.height / 2 < area.y + area.height / 2;
  const y = below ? icon.y + icon.height + MARGIN : icon.y - height - MARGIN;
  return {
    x: clamp(icon.x + (icon.width - width) / 2, area.x + MARGIN, area.x + area.width - width - MARGIN),
    y: clamp(y, area.y + MARGIN, area.y + area.height - height - MARGIN),
    width,
    height,
  };
}

export const placeTopCentre = ({ width, height }: Size, area: Rectangle): Rectangle => ({
  x: Math.round(area.x + (area.width - width) / 2),
  y: area.y,
  width,
  height,
});
