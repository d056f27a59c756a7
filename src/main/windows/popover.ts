import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { type BrowserWindow, type BrowserWindowConstructorOptions, screen, type Tray } from 'electron';
import { type Menubar, menubar } from 'menubar';
import { SECOND } from '../../core/time.ts';
import { centreOf, contains, placeBeside, type Rectangle, type Size } from '../../ui/placement.ts';
import { isTracing, trace } from '../trace.ts';
import { FLOATING, surfaceColour, urlOf, webPreferences } from './pages.ts';

/** A hidden window opens at once but holds about 50 MB, so it is kept only this long. */
const KEEP_WARM = 20 * SECOND;
/** Until the system has laid a new icon out, its bounds are wrong. */
const BOUNDS_SETTLE = 600;
const SLOW_CLICK = 400;
const LINUX_ICON = 24;

const WINDOW: BrowserWindowConstructorOptions = {
  ...FLOATING,
  title: 'Agent Island',
  resizable: false,
  movable: false,
  minimizable: false,
  maximizable: false,
  fullscreenable: false,
  alwaysOnTop: true,
  roundedCorners: true,
  webPreferences,
};

export class Popover extends EventEmitter<{ opening: [] }> {
  openings = 0;
  /** Its page is kept, but nobody sees it. */
  isPutAway = false;
  private readonly bar: Menubar;
  private readonly ready: Promise<unknown>;
  private size: Size = { width: 400, height: 320 };
  /** What it was opened from, when that was not the tray. */
  private opener: Rectangle | undefined;
  /** Linux does not say where the icon is, but a click on it may. */
  private lastClick: Rectangle | undefined;
  private showing: Promise<void> | undefined;
  private blurredAt = Number.NEGATIVE_INFINITY;
  private freeing: NodeJS.Timeout | undefined;

  constructor(private readonly tray: Tray) {
    super();
    // menubar is given a tray that hears no clicks, since it would close on a double click and on Control-click.
    const deaf = { on() {}, setToolTip() {}, getBounds: () => tray.getBounds() } as unknown as Tray;
    this.bar = menubar({ tray: deaf, index: urlOf('popover'), activateWithApp: false });
    this.ready = Promise.all([once(this.bar, 'ready'), process.platform === 'linux' || delay(BOUNDS_SETTLE)]);
    this.bar.on('create-window', () => this.setWindowOptions());
    this.bar.on('show', () => this.prepare());
    this.bar.on('after-show', () => this.tracePaint());
    this.bar.on('focus-lost', () => this.hideAfterBlur());
    this.bar.on('before-load', () => this.bar.window?.prependListener('close', () => this.hide()));
    this.bar.on('after-hide', () => {
      this.isPutAway = true;
      this.freeing = setTimeout(() => this.bar.window?.close(), KEEP_WARM);
    });
    this.bar.on('after-close', () => clearTimeout(this.freeing));
  }

  get window(): BrowserWindow | undefined {
    return this.bar.window;
  }

  get isOpen(): boolean {
    return this.window?.isVisible() ?? false;
  }

  show(opener?: Rectangle): Promise<void> {
    trace('popover-requested');
    this.opener = opener;
    this.showing ??= this.ready
      .then(() => this.bar.showWindow())
      .finally(() => {
        this.showing = undefined;
      });
    return this.showing;
  }

  /** A click on the icon. */
  click(): void {
    const pointer = screen.getCursorScreenPoint();
    const { x, y } = pointer;
    // X11 gives the last point that one of our own windows saw, so only a point on a panel can be the icon's.
    if (!contains(screen.getDisplayNearestPoint(pointer).workArea, pointer))
      this.lastClick = { x: x - LINUX_ICON / 2, y: y - LINUX_ICON / 2, width: LINUX_ICON, height: LINUX_ICON };
    // A press on the icon takes the focus, and so has closed the popover before its click arrives.
    if (performance.now() - this.blurredAt > SLOW_CLICK) this.toggle();
  }

  hide(): void {
    this.bar.hideWindow();
  }

  toggle(): void {
    if (this.isOpen) this.hide();
    else void this.show();
  }

  /** Above a taskbar the window grows upward, which would move a list that `isHeld`. */
  fit(size: Size, isHeld = false): void {
    this.size = size;
    const bounds = this.bounds();
    if (!isHeld || bounds.y === this.window?.getBounds().y) this.window?.setBounds(bounds);
  }

  private anchor(): Rectangle {
    const icon = this.opener ?? this.tray.getBounds();
    if (icon.width > 0 && contains(screen.getDisplayMatching(icon).bounds, centreOf(icon))) return icon;
    const { workArea, bounds } = screen.getPrimaryDisplay();
    const panelBelow = workArea.y === bounds.y && workArea.height < bounds.height;
    const corner = { x: workArea.x + workArea.width, y: workArea.y + (panelBelow ? workArea.height : 0) };
    return this.lastClick ?? { ...corner, width: 0, height: 0 };
  }

  private bounds(): Rectangle {
    const anchor = this.anchor();
    return placeBeside(anchor, this.size, screen.getDisplayNearestPoint(anchor).workArea);
  }

  // An x and y among the options overrule menubar's guess of a corner.
  private setWindowOptions(): void {
    this.bar.setOption('browserWindow', { ...WINDOW, ...this.bounds(), backgroundColor: surfaceColour() });
  }

  private prepare(): void {
    clearTimeout(this.freeing);
    this.setWindowOptions();
    this.fit(this.size);
    this.isPutAway = false;
    this.openings++;
    this.emit('opening');
  }

  private hideAfterBlur(): void {
    setTimeout(() => {
      if (!this.isOpen || this.window?.isFocused()) return;
      this.blurredAt = performance.now();
      this.hide();
    });
  }

  private tracePaint(): void {
    if (!isTracing) return;
    void this.window?.webContents
      .executeJavaScript('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))')
      .then(() => trace('popover-painted'));
  }
}
