// Tries an installed app on this desktop: node test/platform/installed-app.mjs EXECUTABLE FOLDER
// It plays the demo, runs `doctor --desktop`, and leaves a screenshot and the findings in FOLDER.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const [executable, folder] = process.argv.slice(2).map((path) => resolve(path));
const resources = join(dirname(executable), process.platform === 'darwin' ? '../Resources' : 'resources');
const script = join(resources, 'app.asar', 'dist', 'cli', 'agent-island.cjs');
const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };

/** A build machine has no speaker, and nobody to answer a dialog. */
const NEEDS_A_PERSON = ['sound-failed', 'notification-failed', 'terminal-refused', 'terminal-failed'];

const SCREENSHOT_SCRIPT = `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
$screen = [Windows.Forms.SystemInformation]::VirtualScreen
$picture = New-Object Drawing.Bitmap $screen.Width, $screen.Height
[Drawing.Graphics]::FromImage($picture).CopyFromScreen($screen.Location, [Drawing.Point]::Empty, $screen.Size)
$picture.Save($env:SCREENSHOT)`;

function takeScreenshot(file) {
  const [program, ...args] = {
    darwin: ['screencapture', '-x', file],
    linux: ['import', '-window', 'root', file],
    win32: ['powershell', '-NoProfile', '-Command', SCREENSHOT_SCRIPT.replaceAll('\n', '; ')],
  }[process.platform];
  execFileSync(program, args, { env: { ...process.env, SCREENSHOT: file } });
}

mkdirSync(folder, { recursive: true });
const demo = spawn(executable, [script, '--demo'], { env: { ...env, NODE_DEBUG: 'agent-island' } });
const ended = once(demo, 'exit');
let log = '';
for (const stream of [demo.stdout, demo.stderr]) stream.on('data', (chunk) => (log += chunk));
try {
  const isShowing = () => /icon-set \d+ \w+=/.test(log) && log.includes('popover-painted');
  for (const end = Date.now() + 90_000; !isShowing(); await delay(200))
    assert(Date.now() < end && demo.exitCode === null, `The demo did not show. It printed:\n${log}`);
  // The window may still be fading in.
  await delay(1000);
  takeScreenshot(join(folder, 'demo.png'));
} finally {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(demo.pid), '/t', '/f']);
  else demo.kill();
  await ended;
}

const { stdout } = spawnSync(executable, [script, 'doctor', '--desktop', '--json'], { env, encoding: 'utf8' });
writeFileSync(join(folder, 'doctor.json'), stdout);
const findings = JSON.parse(stdout).sections.flatMap((section) => section.findings);
for (const { level, found } of findings) console.log(level.padEnd(8), found);
assert(findings.some(({ code }) => code === 'animation-cost'));
assert.deepEqual(
  findings.filter(({ level, code }) => level === 'problem' && !NEEDS_A_PERSON.includes(code)),
  [],
);
