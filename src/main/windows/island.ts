import { EventEmitter } from 'node:events';
import { BrowserWindow, screen } from 'electron';
import { SECOND } from '../../core/time.ts';
import type { Hub } from '../../engine/hub.ts';
import type { Announcement } from '../../ui/ipc/bridge.ts';
import { isAtRest } from '../../ui/marks.ts';
import { marksOf } from '../../ui/overview.ts';
import { placeTopCentre, type Rectangle, type Size } from '../../ui/placement.ts';
import { findNotch, type Notch } from './notch.ts';
import { FLOATING, urlOf, webPreferences } from './pages.ts';

const ANNOUNCE_FOR = 8 * SECOND;
const WITHOUT_NOTCH: Size = { width: 20, height: 30 };

/** The pill's window is never larger than the pill, so every other click reaches what lies under it. */
export class Island extends EventEmitter<{ change: [] }> {
  window: BrowserWindow | undefined;
  announcement: Announcement | null = null;
  private notch: Notch | null = null;
  private size = WITHOUT_NOTCH;
  private announcing: NodeJS.Timeout | undefined;
  private displays = '';

  constructor(private readonly hub: Hub) {
    super();
    const follow = (): void => void this.followDisplays();
    screen.on('display-added', follow).on('display-removed', follow).on('display-metrics-changed', follow);
    follow();
  }

  /** Opens or closes the window, as the settings and the sessions now ask. */
  update(): void {
    if (this.isWanted()) this.window ??= this.open();
    else {
      this.window?.destroy();
      this.window = undefined;
    }
  }

  announce(message: Announcement | null): void {
    this.announcement = message;
    clearTimeout(this.announcing);
    if (message) this.announcing = setTimeout(() => this.announce(null), ANNOUNCE_FOR);
    this.emit('change');
  }

  fit(size: Size): void {
    this.size = size;
    this.window?.setBounds(placeTopCentre(size, this.area()), this.window.isVisible());
  }

  /** The room between the marks: the notch, where there is one. */
  gap(): Rectangle {
    return placeTopCentre(this.notch ?? WITHOUT_NOTCH, this.area());
  }

  private area(): Rectangle {
    return this.notch?.display.bounds ?? screen.getPrimaryDisplay().workArea;
  }

  private isWanted(): boolean {
    const { settings, snapshot } = this.hub;
    if (this.announcement || settings.island === 'on') return true;
    return settings.island === 'auto' && !!this.notch && !Object.values(marksOf(snapshot)).every(isAtRest);
  }

  private async followDisplays(): Promise<void> {
    this.fit(this.size);
    // The Dock changes the work area often, and looking for the notch starts a process.
    const displays = JSON.stringify(
      screen.getAllDisplays().map(({ id, bounds, workArea }) => [id, bounds, workArea.y]),
    );
    if (displays === this.displays) return;
    this.displays = displays;
    const notch = await findNotch();
    if (displays !== this.displays) return;
    this.notch = notch;
    this.fit(this.size);
    this.emit('change');
  }

  private open(): BrowserWindow {
    const window = new BrowserWindow({
      ...placeTopCentre(this.size, this.area()),
      title: 'Agent Island pill',
      ...FLOATING,
      show: false,
      // macOS lets a window over the menu bar only with both of these.
      frame: false,
      enableLargerThanScreen: true,
      transparent: true,
      hasShadow: false,
      roundedCorners: false,
      focusable: false,
      resizable: false,
      movable: false,
      fullscreenable: false,
      acceptFirstMouse: true,
      hiddenInMissionControl: true,
      webPreferences,
    });
    window.setAlwaysOnTop(true, 'pop-up-menu');
    window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    window.webContents.once('did-finish-load', () => window.showInactive());
    window.on('closed', () => {
      if (this.window === window) this.window = undefined;
    });
    // The load is cut short when the pill stops being wanted first.
    window.loadURL(urlOf('island')).catch(() => {});
    return window;
  }
}
