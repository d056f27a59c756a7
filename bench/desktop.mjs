import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { stop } from './measure.mjs';

export const APP = resolve(import.meta.dirname, '../dist/main/main.cjs');
export const EMPTY_APP = join(import.meta.dirname, 'baselines', 'empty-tray.cjs');

const require = createRequire(import.meta.url);

/** Why the app's rows cannot be measured here, if they cannot. */
export function desktopObstacle() {
  if (!process.env.DISPLAY) return 'not run: no display';
  const isDownloaded = existsSync(join(dirname(require.resolve('electron/package.json')), 'path.txt'));
  return process.env.ELECTRON_OVERRIDE_DIST_PATH || isDownloaded ? null : 'not run: Electron is not downloaded';
}

/** The environment of an app that has run before, with a data folder of its own. */
export function appEnvironment(home, scratch, settings = {}) {
  const data = mkdtempSync(join(scratch, 'data-'));
  mkdirSync(join(data, 'electron'));
  writeFileSync(join(data, 'electron', 'introduced.flag'), '');
  writeFileSync(join(data, 'config.json'), JSON.stringify({ sounds: { stalled: false }, ...settings }));
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = process.env;
  const desktop = { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, NO_AT_BRIDGE: '1' };
  return { ...home.env, ...desktop, AGENT_ISLAND_HOME: data, NODE_DEBUG: 'agent-island' };
}

/** Starts Electron with no debugger attached, and resolves once its icon is set. */
export async function startElectron(entry, env) {
  const started = Date.now();
  const args = [...(process.getuid() === 0 ? ['--no-sandbox'] : []), entry];
  const child = spawn(require('electron'), args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const moments = new EventEmitter();
  createInterface(child.stderr).on('line', (line) => {
    const [, name, time, detail] = /: ([a-z-]+) (\d{13}) ?(.*)/.exec(line) ?? [];
    if (name) moments.emit(name, { time: Number(time), detail });
  });
  const next = async (name) => (await once(moments, name, { signal: AbortSignal.timeout(30_000) }))[0];
  const icon = await next('icon-set');
  return { pid: child.pid, launchTime: icon.time - started, firstIcon: icon.detail, next, stop: () => stop(child) };
}
