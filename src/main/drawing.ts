import { homedir } from 'node:os';
import { version } from '../../package.json';
import { Tally, type TrayState } from '../core/alerts/tray-state.ts';
import { providerInfos } from '../engine/providers/index.ts';
import type { ViewFields } from '../ui/ipc/bridge.ts';
import type { Parts } from './ipc/perform.ts';
import { Views } from './ipc/views.ts';
import { isTrayCostly, type Stillness } from './tray/stillness.ts';
import type { TrayIcon } from './tray/tray-icon.ts';
import { locale } from './words.ts';

/** Keeps the icon, the island and every page in step with the hub. */
export class Drawing {
  readonly views: Views;
  private readonly tally: Tally;
  private readonly providers = providerInfos();
  private tray: TrayState;
  private stage: 'looking' | 'running' | 'stopped' = 'looking';

  constructor(
    private readonly parts: Parts,
    private readonly icon: TrayIcon,
    private readonly stillness: Stillness,
  ) {
    const { hub, popover, island, autoResume, banners } = parts;
    this.tally = new Tally(hub.snapshot.sessions);
    this.tray = this.tally.state(hub.snapshot);
    this.views = new Views(
      hub,
      () => this.fields(),
      (page) => popover.isPutAway && page === popover.window?.webContents,
    );
    const draw = (): void => this.draw();
    hub.on('snapshot', (snapshot, changes) => {
      this.tally.apply(changes);
      this.tray = this.tally.state(snapshot);
      this.views.note(changes);
      draw();
    });
    hub.on('settings', draw);
    popover.on('opening', draw);
    for (const part of [island, autoResume, banners, stillness]) part.on('change', draw);
  }

  /** The first look has finished. */
  start(): void {
    this.stage = 'running';
    this.draw();
  }

  stop(): void {
    this.stage = 'stopped';
    this.icon.stop();
  }

  private draw(): void {
    if (this.stage === 'stopped') return;
    if (this.stage === 'running') {
      this.icon.show(this.tray, !isTrayCostly && !this.stillness.isStill);
      this.parts.island.update(this.parts.hub.settings.island, this.tray);
    }
    this.views.send();
  }

  private fields(): ViewFields {
    const { hub, popover, island, autoResume, banners } = this.parts;
    const { sessions: _sentAsRows, ...snapshot } = hub.snapshot;
    return {
      snapshot,
      tray: this.tray,
      isLooking: this.stage === 'looking',
      isStill: this.stillness.isStill,
      closedBanners: banners.keys,
      providers: this.providers,
      settings: hub.settings,
      locale: locale(),
      board: autoResume.board,
      version,
      isMac: process.platform === 'darwin',
      homeFolder: homedir(),
      openings: popover.openings,
      islandGap: island.gap(),
      announcement: island.announcement,
    };
  }
}
