import { EventEmitter } from 'node:events';
import { app, BrowserWindow, screen } from 'electron';
import type { TrayState } from '../../core/alerts/tray-state.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Announcement } from '../../ui/ipc/bridge.ts';
import { isAtRest } from '../../ui/marks.ts';
import { placeTopCentre, type Rectangle, type Size } from '../../ui/placement.ts';
import { findNotch, type Notch } from './notch.ts';
import { FLOATING, urlOf, webPreferences } from './pages.ts';

const WITHOUT_NOTCH: Size = { width: 20, height: 30 };

/** Stands in for a notification. */
export interface StandIn extends Announcement {
  onClick(): void;
}

/** The pill's window is never larger than the pill, so every other click reaches what lies under it. */
export class Island extends EventEmitter<{ change: [] }> {
  window: BrowserWindow | undefined;
  /** The latest comes last, and shows. */
  private standIns: StandIn[] = [];
  private notch: Notch | null = null;
  private size = WITHOUT_NOTCH;
  private displays = '';

  constructor() {
    super();
    const follow = (): void => void this.followDisplays();
    screen.on('display-added', follow).on('display-removed', follow).on('display-metrics-changed', follow);
    follow();
  }

  get announcement(): Announcement | null {
    const latest = this.standIns.at(-1);
    return latest ? { title: latest.title, body: latest.body } : null;
  }

  /** Opens or closes the window, as the settings and the sessions now ask. */
  update(mode: Settings['island'], tray: TrayState): void {
    const hasNews = mode === 'auto' && this.notch !== null && !isAtRest(tray);
    if (hasNews || mode === 'on' || this.standIns.length > 0) this.window ??= this.open();
    else {
      this.window?.destroy();
      this.window = undefined;
    }
  }

  /** It stays until the user has seen it, or the function returned withdraws it. */
  announce(standIn: StandIn): () => void {
    this.setStandIns([...this.standIns, standIn]);
    return () => this.setStandIns(this.standIns.filter((other) => other !== standIn));
  }

  /** Ends the one that shows, and returns it. */
  endAnnouncement(): StandIn | undefined {
    const latest = this.standIns.at(-1);
    this.setStandIns(this.standIns.slice(0, -1));
    return latest;
  }

  private setStandIns(standIns: StandIn[]): void {
    this.standIns = standIns;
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
      title: app.name,
      ...FLOATING,
      show: false,
      // macOS lets a window over the menu bar only with both of these.
      frame: false,
      enableLargerThanScreen: true,
      transparent: true,
      hasShadow: false,
      roundedCorners: false,
      resizable: false,
      movable: false,
      fullscreenable: false,
      acceptFirstMouse: true,
      hiddenInMissionControl: true,
      webPreferences,
    });
    window.setAlwaysOnTop(true, 'pop-up-menu');
    window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    // It takes the focus only from a click, so that an answer can be typed.
    window.webContents.once('did-finish-load', () => window.showInactive());
    window.on('closed', () => {
      if (this.window === window) this.window = undefined;
    });
    // The load is cut short when the pill stops being wanted first.
    window.loadURL(urlOf('island')).catch(() => {});
    return window;
  }
}
