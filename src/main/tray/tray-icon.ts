import { type NativeImage, nativeImage, screen, Tray } from 'electron';
import type { TrayState } from '../../core/alerts/tray-state.ts';
import { isSame } from '../../core/same.ts';
import { PROVIDERS, providerInfos } from '../../engine/providers/index.ts';
import { type AgentLook, anyMoves } from '../../ui/marks.ts';
import { summarizeAll } from '../../ui/overview.ts';
import { drawTray, marksFor, type TrayShape } from '../../ui/tray-picture.ts';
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

/** What shows until the first look has told which agents there are. */
const AT_REST = PROVIDERS.slice(0, 1).map(
  ({ id }): AgentLook => ({ provider: id, state: 'idle', count: 0, dot: false }),
);

const looksOf = (state?: TrayState): AgentLook[] =>
  state?.indicators.length ? marksFor(state, format().shape) : AT_REST;

function drawFrame(looks: AgentLook[], frame: number): NativeImage {
  const { height, scales } = format();
  const image = nativeImage.createEmpty();
  for (const scaleFactor of scales) {
    const { pixels, ...size } = drawTray(providerInfos(), looks, height * scaleFactor, frame / FRAMES);
    image.addRepresentation({ scaleFactor, ...size, buffer: Buffer.from(pixels.buffer) });
  }
  // macOS tints a template to suit its menu bar, which would take the colour from a stop or a request.
  image.setTemplateImage(looks.every(({ state, count }) => state !== 'stalled' && count === 0));
  return image;
}

/** The icon and its animation. No timer runs while the picture is still. */
export class TrayIcon {
  readonly tray: Tray;
  private looks: AgentLook[];
  private toolTip: string | undefined;
  private traced: string | undefined;
  private frames: NativeImage[] = [];
  private frame = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(state?: TrayState) {
    this.looks = looksOf(state);
    this.tray = new Tray(this.image());
    this.tray.setIgnoreDoubleClickEvents(true);
    trace('icon-shown');
    if (state) this.traceStates(state);
  }

  show(state: TrayState, mayMove: boolean): void {
    const toolTip = summarizeAll(words(), state);
    if (toolTip !== this.toolTip) this.tray.setToolTip(toolTip);
    this.toolTip = toolTip;
    this.draw(state, mayMove);
  }

  /** The picture alone, which needs no words. */
  draw(state: TrayState, mayMove: boolean): void {
    const looks = looksOf(state);
    const changed = !isSame(looks, this.looks);
    if (changed) {
      this.looks = looks;
      this.frames = [];
    }
    const moving = mayMove && anyMoves(looks);
    if (moving) this.timer ??= setInterval(() => this.paint((this.frame + 1) % FRAMES), FRAME_TIME);
    else this.stop();
    const frame = moving ? this.frame : 0;
    if (changed || frame !== this.frame) this.paint(frame);
    this.traceStates(state);
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private image(): NativeImage {
    const image = this.frames[this.frame] ?? drawFrame(this.looks, this.frame);
    this.frames[this.frame] = image;
    return image;
  }

  private paint(frame: number): void {
    this.frame = frame;
    this.tray.setImage(this.image());
  }

  private traceStates(state: TrayState): void {
    const states = state.indicators.map((indicator) => `${indicator.provider}=${indicator.state}`).join(' ');
    if (states && states !== this.traced) trace('icon-set', states);
    this.traced = states;
  }
}
