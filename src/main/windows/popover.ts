import { EventEmitter, once } from 'node:events';
import { type BrowserWindow, type BrowserWindowConstructorOptions, screen, type Tray } from 'electron';
import { type Menubar, menubar } from 'menubar';
import { SECOND } from '../../core/time.ts';
import { contains, placeBeside, type Rectangle, type Size } from '../../ui/placement.ts';
import { isTracing, trace } from '../trace.ts';
import { FLOATING, surfaceColour, urlOf, webPreferences } from './pages.ts';

/** A hidden window opens at once but holds about 50 MB, so it is kept only this long. */
const KEEP_WARM = 20 * SECOND;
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

export class Popover extends EventEmitter<{ opening: []; ready: [] }> {
  openings = 0;
  private readonly bar: Menubar;
  private readonly ready: Promise<unknown>;
  private size: Size = { width: 400, height: 320 };
  /** What it was opened from, when that was not the tray. */
  private opener: Rectangle | undefined;
  /** Linux does not say where the icon is, but a click on it does. */
  private lastClick: Rectangle | undefined;
  private hiding: NodeJS.Timeout | undefined;
  private freeing: NodeJS.Timeout | undefined;

  constructor(private readonly tray: Tray) {
    super();
    tray.on('click', () => {
      trace('popover-requested');
      const { x, y } = screen.getCursorScreenPoint();
      this.lastClick = { x: x - LINUX_ICON / 2, y: y - LINUX_ICON / 2, width: LINUX_ICON, height: LINUX_ICON };
      if (!this.isOpen) this.opener = undefined;
    });
    this.bar = menubar({ tray, index: urlOf('popover'), activateWithApp: false });
    this.ready = once(this.bar, 'ready').then(() => this.emit('ready'));
    this.bar.on('create-window', () => this.setWindowOptions());
    this.bar.on('show', () => this.prepare());
    this.bar.on('after-show', () => this.tracePaint());
    this.bar.on('focus-lost', () => this.hideAfterBlur());
    this.bar.on('before-load', () => this.bar.window?.prependListener('close', () => this.hide()));
    this.bar.on('after-hide', () => {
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

  async show(opener?: Rectangle): Promise<void> {
    trace('popover-requested');
    await this.ready;
    this.opener = opener;
    await this.bar.showWindow();
  }

  hide(): void {
    this.bar.hideWindow();
  }

  toggle(): void {
    if (this.isOpen) this.hide();
    else void this.show();
  }

  fit(size: Size): void {
    this.size = size;
    this.window?.setBounds(this.bounds());
  }

  private anchor(): Rectangle {
    const icon = this.opener ?? this.tray.getBounds();
    if (icon.width > 0) return icon;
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
    clearTimeout(this.hiding);
    this.setWindowOptions();
    this.fit(this.size);
    this.openings++;
    this.emit('opening');
  }

  /** A press on the icon takes the focus before its click arrives. Hiding now would let that click reopen it. */
  private hideAfterBlur(): void {
    const onIcon = !this.opener && contains(this.anchor(), screen.getCursorScreenPoint());
    clearTimeout(this.hiding);
    this.hiding = setTimeout(() => this.window?.isFocused() || this.hide(), onIcon ? SLOW_CLICK : 0);
  }

  private tracePaint(): void {
    if (!isTracing) return;
    void this.window?.webContents
      .executeJavaScript('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))')
      .then(() => trace('popover-painted'));
  }
}
