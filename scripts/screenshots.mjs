// Redraws docs/images from the real app. It needs what `npm run test:e2e` does. Arguments name the scenes to redraw.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createServer } from 'vite';

// The demo imports each agent when it needs it, so the loader stays open.
const loader = await createServer({
  root: resolve(import.meta.dirname, '..'),
  configFile: false,
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const load = (path) => loader.ssrLoadModule(`/${path}`);
const { startDemo } = await load('src/engine/demo/demo.ts');
const { MadeUpClaude } = await load('src/engine/providers/claude/made-up.ts');
const { HOUR, MINUTE } = await load('src/core/time.ts');
const { startApp, until } = await load('test/e2e/app.ts');
const { run } = await load('test/e2e/desktop.ts');
const { fitted, showsWhole } = await load('test/e2e/pictures.ts');
const { afternoonZone, writeWorkingDay } = await load('test/e2e/working-day.ts');

const IMAGES = resolve(import.meta.dirname, '../docs/images');
const COMMAND = resolve(import.meta.dirname, '../dist/cli/agent-island.cjs');
const FRAME_TIME = 125;
const FILM_LENGTH = 18_000;
const scratch = mkdtempSync(join(tmpdir(), 'screenshots-'));
let shots = 0;

async function shoot(page) {
  const path = join(scratch, `${shots++}.png`);
  await page.screenshot({ path, omitBackground: true });
  return path;
}

/** ImageMagick arguments for a window as a desktop shows it: round corners and a shadow. */
const framed = (path) => [
  ...['(', path, '-alpha', 'set', '(', '+clone', '-alpha', 'transparent', '-fill', 'white'],
  ...['-draw', `roundrectangle 0,0 ${run('identify', '-format', '%[fx:w-1],%[fx:h-1]', path)} 22,22`, ')'],
  ...['-compose', 'DstIn', '-composite', '-compose', 'Over'],
  ...['(', '+clone', '-background', 'black', '-shadow', '28x16+0+10', ')', '+swap'],
  ...['-background', 'none', '-layers', 'merge', '+repage', ')'],
];

const save = (name, ...args) => run('convert', ...args, '-strip', '-depth', 8, join(IMAGES, name));

/** Stands in for the demo, whose few hours hold no limit and no error. */
function stageWorkingDay() {
  const [claudeRoot, codexRoot, data] = ['claude', 'codex', 'data'].map((name) => join(scratch, name));
  writeWorkingDay({ claudeRoot, codexRoot });
  const env = { CLAUDE_CONFIG_DIR: claudeRoot, CODEX_HOME: codexRoot, AGENT_ISLAND_HOME: data, AGENT_ISLAND_DEMO: '1' };
  return { env: { ...env, TZ: afternoonZone() }, stop() {} };
}

/** A trigger checks its session's folder and CLI, which the demo lacks. Nothing falls due, so this CLI never runs. */
function stageEvening() {
  const folder = (name) =>
    mkdirSync(join(scratch, 'evening', name), { recursive: true }) && join(scratch, 'evening', name);
  const [bin, claudeRoot, codexRoot, data] = ['bin', 'claude', 'codex', 'data'].map(folder);
  writeFileSync(join(bin, 'claude'), '', { mode: 0o755 });
  const claude = (title, project, branch) =>
    new MadeUpClaude(claudeRoot, { title, branch, cwd: folder(project), pid: process.pid, ago: 9 * MINUTE })
      .write({ type: 'permission-mode', permissionMode: 'acceptEdits' })
      .prompt()
      .ago(0);
  const reset = (Math.floor(Date.now() / HOUR) + 3) * HOUR + 30_000;
  claude('Fix the checkout race', 'shop-api', 'checkout-race').hitLimit(reset).exit();
  claude('Resize images on upload', 'media', 'main').hitLimit(reset).exit();
  claude('Rewrite the onboarding guide', 'docs', 'onboarding').run('npm run build');
  const env = { CLAUDE_CONFIG_DIR: claudeRoot, CODEX_HOME: codexRoot, AGENT_ISLAND_HOME: data, AGENT_ISLAND_DEMO: '1' };
  // The plugin can wake a session that began after it was installed, and whose entry has its real name.
  execFileSync(process.execPath, [COMMAND, 'plugin', 'install'], { env: { ...env, HOME: dirname(data) } });
  const registry = join(claudeRoot, 'sessions');
  const entry = join(registry, readdirSync(registry)[0]);
  const fields = JSON.parse(readFileSync(entry, 'utf8'));
  rmSync(entry);
  writeFileSync(join(registry, `${process.pid}.json`), JSON.stringify({ ...fields, startedAt: Date.now() }));
  // The zone in which that reset falls at 05:00. Its name has the sign of the offset reversed.
  const behind = ((new Date(reset).getUTCHours() - 5 + 36) % 24) - 12;
  const TZ = `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
  return { env: { ...env, TZ, PATH: `${bin}${delimiter}${process.env.PATH}` }, stop() {} };
}

async function inDemo(scale, take, demo) {
  mkdirSync(demo.env.AGENT_ISLAND_HOME, { recursive: true });
  const settings = { island: 'on', alerts: { yourTurn: false, stalled: false } };
  writeFileSync(join(demo.env.AGENT_ISLAND_HOME, 'config.json'), JSON.stringify(settings));
  try {
    const app = await startApp({
      // Paths in the scene then start with `~`.
      env: { ...process.env, ...demo.env, HOME: dirname(demo.env.AGENT_ISLAND_HOME) },
      switches: [`--force-device-scale-factor=${scale}`],
    });
    await showsWhole(app);
    await take(app, await app.openPopover()).finally(() => app.electron.close());
  } finally {
    demo.stop();
  }
}

/** The popover and the island are shown with the real CLIs, so that they hold only what a real session gives. */
function realSessions() {
  execFileSync('npx', ['vitest', 'run', '--project', 'e2e', 'real-day'], {
    env: { ...process.env, PICTURES: scratch },
    stdio: 'inherit',
  });
  const [light, dark, island] = ['light', 'dark', 'island'].map((name) => join(scratch, `${name}.png`));
  save('popover.png', ...framed(light), ...framed(dark), '-background', 'none', '+append');
  save('island.png', island);
}

async function shootSettings(app, section, name, height) {
  const settings = await app.openSettings(section);
  await app.setTheme('light', settings);
  await app.inMain(({ BrowserWindow }, height) => {
    for (const window of BrowserWindow.getAllWindows()) if (window.isResizable()) window.setContentSize(760, height);
  }, height);
  await until(() => settings.evaluate(() => innerWidth === 760), 'the settings window to widen');
  await settings.mouse.move(0, 0);
  await settings.locator('.card:visible').first().waitFor();
  save(name, ...framed(await shoot(settings)));
}

async function resuming(app, popover) {
  const still = async (theme) => {
    await app.setTheme(theme, popover);
    await popover.mouse.move(0, 0);
    await fitted(popover);
    return framed(await shoot(popover));
  };
  await popover.emulateMedia({ reducedMotion: 'reduce' });
  await popover.getByRole('button', { name: 'Resume at' }).last().click();
  await popover.getByText(/^Resumes/).waitFor();
  const rows = await still('light');
  await popover.getByRole('button', { name: 'Keep these going tonight' }).click();
  await popover.getByRole('button', { name: 'Keep 3 going' }).waitFor();
  save('resume.png', ...rows, ...(await still('dark')), '-background', 'none', '+append');
  await popover.getByRole('checkbox', { name: 'Fix the checkout' }).click();
  await popover.getByRole('checkbox', { name: 'Resize images' }).click();
  await popover.getByRole('button', { name: 'Keep 1 going' }).click();
  await popover.getByText('Awake for').waitFor();
  await shootSettings(app, 'Auto-resume', 'triggers.png', 580);
}

async function today(app, popover) {
  await popover.getByRole('button', { name: 'Today' }).click();
  const page = await app.page('today');
  await app.setTheme('light', page);
  // A viewport of our own has one pixel to the point, so the page is zoomed instead.
  await page.setViewportSize({ width: 1760, height: 1610 });
  await (await app.electron.browserWindow(page)).evaluate(({ webContents }) => webContents.setZoomFactor(2));
  await page.waitForFunction(() => innerWidth === 880);
  await page.getByRole('table').waitFor();
  await page.mouse.move(0, 0);
  save('today.png', ...framed(await shoot(page)));
}

async function film(app, popover) {
  const island = await app.page('island');
  await app.setTheme('dark', popover);
  const frames = [];
  const end = Date.now() + FILM_LENGTH;
  while (Date.now() < end) {
    const next = new Promise((resume) => setTimeout(resume, FRAME_TIME));
    await fitted(popover);
    frames.push(await Promise.all([shoot(island), shoot(popover)]));
    await next;
  }
  const height = Math.max(
    ...String(run('identify', '-format', '%h ', ...frames.flat()))
      .split(' ')
      .map(Number),
  );
  const scenes = frames.flatMap(([pill, list]) => [
    ...['(', '-size', `480x${height + 66}`, 'xc:#4a6fb5', '-gravity', 'north'],
    ...[pill, '-geometry', '+0+0', '-composite', list, '-geometry', '+0+38', '-composite', ')'],
  ]);
  save('demo.gif', '-delay', Math.round(FILM_LENGTH / frames.length / 10), ...scenes, '+dither', '-layers', 'Optimize');
}

const SCENES = {
  sessions: realSessions,
  settings: async () => inDemo(2, (app) => shootSettings(app, 'General', 'settings.png', 530), await startDemo()),
  today: () => inDemo(1, today, stageWorkingDay()),
  resume: () => inDemo(2, resuming, stageEvening()),
  film: async () => inDemo(1, film, await startDemo()),
};

try {
  mkdirSync(IMAGES, { recursive: true });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES)) await SCENES[name]();
} finally {
  await loader.close();
  rmSync(scratch, { recursive: true });
}
