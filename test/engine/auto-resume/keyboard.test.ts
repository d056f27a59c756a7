import { expect, test } from 'vitest';
import { claudeResumer } from '../../../src/core/providers/claude/resumer.ts';
import { Keyboard } from '../../../src/engine/auto-resume/keyboard.ts';
import { idleProcess } from '../../support/home.ts';

const RULE = '─'.repeat(40);
const MENU = `${RULE}\n What do you want to do?\n ❯ 1. Stop and wait for limit to reset\n   2. Upgrade your plan\n Enter to confirm · Esc to cancel`;
const APPROVAL = `${RULE}\n Do you want to proceed?\n ❯ 1. Yes\n   2. No`;
const box = (draft = '', footer = '  ? for shortcuts') => [RULE, `❯ ${draft}`, RULE, footer].join('\n');

/** Submits to a terminal that shows `first`, and after each key or text what `after` says. */
async function submit(first, after = {}, { pid = process.pid, closeLimitMenu = true } = {}) {
  let screen = first;
  const sent = [];
  async function take(input) {
    sent.push(input);
    screen = after[input] ?? screen;
  }
  const keyboard = new Keyboard({ read: async () => screen, type: take, press: take }, pid, claudeResumer.screen, 1);
  return [await keyboard.submit('go on', { closeLimitMenu, withoutApprovals: false }), sent];
}
const echo = { 'go on': box('go on') };

test('types at an empty prompt, and presses Enter once the screen shows exactly the message', async () => {
  expect(await submit(box(), echo)).toEqual([null, ['go on', 'Enter']]);
});

test.for([box('half a thought'), APPROVAL])('types nothing anywhere else: %j', async (screen) => {
  expect(await submit(screen, echo)).toEqual(['not-at-prompt', []]);
});

test.for([box('go on, and'), APPROVAL])('holds Enter back when the screen has changed: %j', async (screen) => {
  expect(await submit(box(), { 'go on': screen })).toEqual(['typing-disturbed', ['go on']]);
});

test('types nothing into the box that a dead CLI left behind', async () => {
  const cli = idleProcess();
  await cli.stop();
  expect(await submit(box(), echo, { pid: cli.pid })).toEqual(['not-at-prompt', []]);
});

test("closes the limit's menu with one Esc, and goes on only at an empty prompt", async () => {
  expect(await submit(MENU, { ...echo, Escape: box() })).toEqual([null, ['Escape', 'go on', 'Enter']]);
  expect(await submit(MENU, echo)).toEqual(['not-at-prompt', ['Escape']]);
  expect(await submit(MENU, { Escape: box('a draft') })).toEqual(['not-at-prompt', ['Escape']]);
  expect(await submit(MENU, echo, { closeLimitMenu: false })).toEqual(['not-at-prompt', []]);
});

test('stops where the menu hid that approvals are off', async () => {
  expect(await submit(MENU, { Escape: box('', '  bypass permissions on') })).toEqual(['unconfirmed', ['Escape']]);
});
