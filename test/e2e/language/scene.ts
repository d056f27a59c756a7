import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REQUEST_OBSTACLES, type Request, type Session } from '../../../src/core/snapshot.ts';
import { DAY, HOUR, iso, MINUTE } from '../../../src/core/time.ts';
import { providerInfos } from '../../../src/engine/providers/index.ts';
import { intlFormat } from '../../../src/ui/i18n/intl-format.ts';
import type { Language } from '../../../src/ui/i18n/languages/en.ts';
import { type Words, wordsOf } from '../../../src/ui/i18n/words.ts';
import { CHANNELS } from '../../../src/ui/ipc/bridge.ts';
import { session } from '../../support/sessions.ts';
import { resumableHome } from '../resumable.ts';
import { afternoonZone } from '../working-day.ts';

// All that the user and the agents wrote here is Cyrillic, so it can be told from our words in any language under test.

export const wordsIn = (language: Language, code: string): Words =>
  wordsOf(language, intlFormat({ language: code, system: 'en', hour12: false }), providerInfos());

export const button = (within, name: string) => within.getByRole('button', { name, exact: true }).first();

/** A home with an entry in each list of the settings, and a host that refuses its key. */
export function furnishedHome(language: string, env = {}) {
  const home = resumableHome({ TZ: afternoonZone(), ...env });
  writeFileSync(join(home.path, 'bin', 'ssh'), '#!/bin/sh\necho "Permission denied (publickey)." >&2\nexit 255\n', {
    mode: 0o755,
  });
  const settings = {
    language,
    island: 'on',
    hosts: [{ name: '127.0.0.1' }],
    alerts: { mutedFolders: ['/тихо'] },
    prices: [{ model: 'модель', input: 3, output: 15 }],
    ошибка: true,
  };
  home.settings(settings);
  return home;
}

/** Sessions in the CLIs' own files, some of them hours old. */
export function writeSessions(home) {
  const cwd = join(home.path, 'магазин');
  mkdirSync(cwd);
  const options = (title: string, ago: number) => ({ title, cwd, branch: 'ветка', ago: ago * MINUTE });
  const open = (title: string, ago = 5, permissionMode = 'acceptEdits') =>
    home
      .claude({ ...options(title, ago), pid: process.pid })
      .write({ type: 'permission-mode', permissionMode })
      .prompt(title)
      .ago((ago - 3) * MINUTE);
  const codex = (title: string, ago: number) =>
    home
      .codex(options(title, ago))
      .prompt(title)
      .ago((ago - 3) * MINUTE);
  open('Вчера', 25 * 60)
    .finish('Готово')
    .exit();
  open('Утро', 300)
    .hitLimit(Date.now() - 4 * HOUR)
    .ago(200 * MINUTE)
    .prompt('Дальше')
    .finish('Готово')
    .exit();
  codex('Сбой', 90).fail('Обрыв').close();
  codex('Поиск', 6)
    .usage(91, Date.now() + 3 * HOUR)
    .ask('Оставить индекс?', ['Да', 'Нет']);
  open('Платежи').askToRun('собрать');
  open('Корзина').finish('Готово');
  open('Без спроса', 5, 'bypassPermissions').finish('Готово');
  const limited = open('Миграция')
    .hitLimit(Date.now() + 9 * HOUR)
    .exit();
  return { limited, working: open('Справка', 3).run('собрать') };
}

const row = (id: string, fields: Partial<Session>): Session =>
  session({ id, title: 'Задача', cwd: '/магазин', branch: 'ветка', since: iso(Date.now() - 95 * MINUTE), ...fields });

const asking = (id: string, fields: Partial<Request>): Session =>
  row(id, {
    reason: fields.questions ? 'question' : 'approval',
    request: { id, kind: 'command', text: 'собрать', options: [], answerable: true, takesMessage: true, ...fields },
  });

const question = (multiple: boolean) => ({
  text: 'Какой?',
  options: [{ label: 'Этот', description: 'Быстрее' }],
  multiple,
  takesText: true,
});

/** Only a real CLI makes a request that can be answered, so these are given as rows. */
export const REQUESTS = {
  command: asking('command', { cwd: '/склад', reason: 'Нужна сеть', others: ['next'] }),
  edit: asking('edit', {
    kind: 'edit',
    text: `--- /dev/null\n+++ /магазин/файл\n@@ -0,0 +1,40 @@\n${'+я\n'.repeat(40)}`,
  }),
  plan: asking('plan', { kind: 'plan', text: 'План' }),
  other: asking('other', { kind: 'other', tool: 'Инструмент' }),
  question: asking('question', { kind: 'question', questions: [question(false)] }),
  questions: asking('questions', { kind: 'question', questions: [question(true), question(false)] }),
  ...Object.fromEntries(
    REQUEST_OBSTACLES.map((obstacle) => [obstacle, asking(obstacle, { answerable: false, obstacle })]),
  ),
};

/** The kinds of row that take a long time, or a rare event, to come about. */
export function rareRows(): Session[] {
  const [later, earlier] = [iso(Date.now() + 5 * DAY), iso(Date.now() - HOUR)];
  const kinds: Partial<Session>[] = [
    { reason: 'thinking', todos: { done: 3, total: 12, current: 'Шаг' }, contextPercent: 93 },
    { reason: 'subagents', sideQuestion: 'Какой?', background: { shells: 0, subagents: ['Раз'], wakesAt: null } },
    { reason: 'done', lastMessage: 'Готово', background: { shells: 2, subagents: [], wakesAt: later } },
    { reason: 'limited', resetsAt: later, autoContinue: 'cancelled' },
    { reason: 'limited', resetsAt: later, autoContinue: 'armed' },
    { reason: 'limited', resetsAt: earlier, autoContinue: 'needs-enter' },
    { reason: 'limited', autoContinue: 'gave-up' },
    { reason: 'error', detail: 'Обрыв', account: 'Работа', host: '127.0.0.1' },
    { reason: 'tool', surface: 'headless' },
    { reason: 'tool', surface: 'headless' },
    ...(['interrupted', 'silent', 'crashed', 'new', 'closed'] as const).map((reason) => ({ reason })),
  ];
  return kinds.map((fields, index) => row(`rare-${index}`, fields));
}

/** Tells the popover of rows, as the main process would. */
export const sendRows = (app, changed: Session[], removed: Session[] = []) =>
  app.inMain(
    ({ webContents }, { channel, rows }) =>
      webContents
        .getAllWebContents()
        .find((each) => each.getURL().endsWith('?popover'))
        .send(channel, { fields: {}, rows }),
    { channel: CHANNELS.view, rows: { changed, removed: removed.map(({ uid }) => uid) } },
  );

/** From now on, notes what the tray is given. Returns a reader of the latest. */
export async function watchTray(app) {
  await app.inMain(({ Tray }) => {
    const { setContextMenu, setToolTip } = Tray.prototype;
    globalThis.tray = { menu: [], toolTip: '' };
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.tray.menu = menu.items.map(({ label }) => label).filter(Boolean);
      setContextMenu.call(this, menu);
    };
    Tray.prototype.setToolTip = function (text) {
      globalThis.tray.toolTip = text;
      setToolTip.call(this, text);
    };
  });
  return (): Promise<{ menu: string[]; toolTip: string }> => app.inMain(() => globalThis.tray);
}

export async function openWindow(app, page: 'settings' | 'today') {
  await (await app.openPopover()).evaluate((page) => window.bridge.send({ type: 'open-window', page }), page);
  return app.page(page);
}
