import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';

export function run(program, ...args) {
  if (!which.sync(program, { nothrow: true })) throw new Error(`This needs ${program}, which is not on the PATH.`);
  return execFileSync(program, args.map(String), { stdio: 'pipe' });
}

export const movePointer = ({ x, y, width, height }) =>
  run('xdotool', 'mousemove', Math.round(x + width / 2), Math.round(y + height / 2));

export function click(area, button = 1) {
  movePointer(area);
  run('xdotool', 'click', button);
}

/** Where the tray has put the icon: the app's one small window that lies inside another. Undefined until then. */
export function trayIcon() {
  const tree = String(run('xwininfo', '-root', '-tree'));
  const found = /^ {8,}0x\w+ "electron": \(.*\) +(\d\d)x(\d\d)\S+ +\+(\d+)\+(\d+)/m.exec(tree);
  const [width, height, x, y] = found?.slice(1).map(Number) ?? [];
  return found ? { x, y, width, height } : undefined;
}

/** The screen's RGB bytes. */
export const pixelsOf = ({ x, y, width, height }) =>
  run('import', '-silent', '-window', 'root', '-crop', `${width}x${height}+${x}+${y}`, '-depth', 8, 'rgb:-');

/** The strong colours on that part of the screen, by name. */
export function coloursOf(area) {
  const pixels = pixelsOf(area);
  const names = new Set();
  for (let at = 0; at < pixels.length; at += 3) {
    const [red, green, blue] = pixels.subarray(at, at + 3);
    if (blue > 220 && red < 90) names.add('blue');
    if (red > 190 && blue < 60 && green > 110) names.add('amber');
    if (red < 70 && green > 150 && blue < 140) names.add('green');
    if (red > 220 && green < 80) names.add('red');
  }
  return [...names].sort();
}

/** What the notification server has been sent since the last call, oldest first. */
export function takeNotifications() {
  run('dunstctl', 'close-all');
  const [history] = JSON.parse(run('dunstctl', 'history')).data;
  const fresh = history.filter(({ id }) => !taken.has(id.data)).reverse();
  for (const { id } of fresh) taken.add(id.data);
  return fresh.map(({ summary, body }) => ({ title: summary.data, body: body.data }));
}
const taken = new Set();

export const shownNotifications = () => Number(run('dunstctl', 'count', 'displayed'));

/** Stands in for a program that needs a speaker or a file manager. Returns a reader of each call's arguments. */
export function recordCalls(folder, program) {
  const log = join(folder, `${program}.log`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(log, '');
  writeFileSync(join(folder, program), '#!/bin/sh\ntest -e "$1" && echo "$1" >> "$0.log"\n', { mode: 0o755 });
  return () => readFileSync(log, 'utf8').split('\n').filter(Boolean);
}
