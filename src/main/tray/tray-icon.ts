import { type NativeImage, nativeImage, screen, systemPreferences, Tray } from 'electron';
import type { Indicator } from '../../core/alerts/tray-state.ts';
import type { Snapshot } from '../../core/snapshot.ts';
import { providerInfos } from '../../engine/providers/index.ts';
import { anyMoves } from '../../ui/marks.ts';
import { marksOf, summarizeAll } from '../../ui/overview.ts';
import { drawTray, type TrayShape } from '../../ui/tray-picture.ts';
import { trace } from '../trace.ts';
import { words } from '../words.ts';

const FRAMES = 16;
/** Eight frames a second still read as motion, and each one costs CPU. */
const FRAME_TIME = 125;

function format(): { shape: TrayShape; height: number; scales: number[] } {
  if (process.platform === 'darwin') return { shape: 'wide', height: 17, scales: [1, 2] };
  if (process.platform !== 'win32') return { shape: 'square', height: 24, scales: [1, 2] };
  // Windows makes its icon from the 1x bitmap alone, so that one has the display's real size.
  return { shape: 'square', height: Math.round(16 * screen.getPrimaryDisplay().scaleFactor), scales: [1] };
}

function drawFrame(indicators: Indicator[], frame: number): NativeImage {
  const { shape, height, scales } = format();
  const image = nativeImage.createEmpty();
  for (const scaleFactor of scales) {
    const { pixels, ...size } = drawTray(providerInfos(), indicators, shape, height * scaleFactor, frame / FRAMES);
    image.addRepresentation({ scaleFactor, ...size, buffer: Buffer.from(pixels.buffer) });
  }
  // macOS tints a template to suit its menu bar, which would take the red away.
  image.setTemplateImage(indicators.every(({ state }) => state !== 'stalled'));
  return image;
}

/** The icon and its animation. No timer runs while the picture is still. */
export class TrayIcon {
  readonly tray: Tray;
  private indicators: Indicator[];
  private frames: NativeImage[] = [];
  private frame = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(snapshot: Snapshot) {
    this.indicators = marksOf(snapshot);
    this.tray = new Tray(this.image());
    this.tray.setIgnoreDoubleClickEvents(true);
    this.traceIcon();
  }

  show(snapshot: Snapshot, watched: boolean): void {
    this.tray.setToolTip(summarizeAll(words(), snapshot));
    const indicators = marksOf(snapshot);
    const changed = JSON.stringify(indicators) !== JSON.stringify(this.indicators);
    if (changed) {
      this.indicators = indicators;
      this.frames = [];
    }
    const moving = watched && anyMoves(indicators) && !systemPreferences.getAnimationSettings().prefersReducedMotion;
    if (moving) this.timer ??= setInterval(() => this.paint((this.frame + 1) % FRAMES), FRAME_TIME);
    else this.stop();
    const frame = moving ? this.frame : 0;
    if (changed || frame !== this.frame) this.paint(frame);
    if (changed) this.traceIcon();
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private image(): NativeImage {
    const image = this.frames[this.frame] ?? drawFrame(this.indicators, this.frame);
    this.frames[this.frame] = image;
    return image;
  }

  private paint(frame: number): void {
    this.frame = frame;
    this.tray.setImage(this.image());
  }

  private traceIcon(): void {
    trace('icon-set', this.indicators.map(({ provider, state }) => `${provider}=${state}`).join(' '));
  }
}
