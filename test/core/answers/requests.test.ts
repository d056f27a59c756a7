import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requestOf as claudeRequest, editedText } from '../../../src/core/providers/claude/request-of.ts';
import { requestOnScreen } from '../../../src/core/providers/claude/request-on-screen.ts';
import { requestOf as codexRequest } from '../../../src/core/providers/codex/request-of.ts';

const COMMAND = 'item/commandExecution/requestApproval';
const fromCodex = (method: string, params, changes?: unknown) => codexRequest('r', { id: 0, method, params }, changes);
const ADDED = [{ path: '/a', kind: { type: 'add' }, diff: 'x\n' }];

test.for([
  ['wider-grant', COMMAND, { command: 'curl x', networkApprovalContext: { host: 'x' } }],
  ['wider-grant', COMMAND, { command: 'ls', additionalPermissions: { network: true } }],
  ['unknown-kind', COMMAND, { command: 'ls', kind: 'writeStdin' }],
  ['unknown-kind', COMMAND, { command: 'ls', availableDecisions: ['acceptForSession'] }],
  ['cut', COMMAND, {}],
  ['wider-grant', 'item/fileChange/requestApproval', { grantRoot: '/' }, ADDED],
  ['cut', 'item/fileChange/requestApproval', {}, undefined],
  ['cut', 'item/fileChange/requestApproval', {}, [...ADDED, { path: '/b', kind: { type: 'chmod' }, diff: '' }]],
  ['secret', 'item/tool/requestUserInput', { questions: [{ id: 'a', question: 'Key?', isSecret: true }] }],
  ['wider-grant', 'item/permissions/requestApproval', { permissions: {} }],
  ['unknown-kind', 'mcpServer/elicitation/request', { message: 'Sign in' }],
] as const)('Codex: %s for %s', ([obstacle, method, params, changes]) => {
  expect(fromCodex(method, params, changes)).toMatchObject({ answerable: false, obstacle });
});

test('Codex: the script is shown in place of the system’s shell, and only of that', () => {
  const textOf = (command: string) => fromCodex(COMMAND, { command }).text;
  const unquotes = (script: string) => textOf(`/bin/zsh -lc '${script.replaceAll("'", `'"'"'`)}'`) === script;
  fc.assert(fc.property(fc.string({ minLength: 1 }), unquotes), { seed: 15 });
  expect(textOf(`/bin/bash -lc "echo \\"it's\\" "'$HOME'`)).toBe(`echo "it's" $HOME`);
  for (const command of ["./bash -lc 'ls'", "/tmp/bin/bash -lc 'ls'", "/bin/bash -lc 'echo $1' a b"])
    expect(textOf(command)).toBe(command);
});

test.for([
  [undefined, 'WebFetch', { url: 'https://example.com' }],
  [undefined, 'mcp__shop__list', {}],
  ['unknown-kind', 'Teleport', { to: 'Mars' }],
  ['wider-grant', 'Bash', { command: 'ls', dangerouslyDisableSandbox: true }],
  ['wider-grant', 'ExitPlanMode', { plan: 'Go', allowedPrompts: [{ tool: 'Bash', prompt: 'run tests' }] }],
  ['cut', 'ExitPlanMode', {}],
  ['cut', 'Edit', { file_path: '/a', old_string: 'a', new_string: 'b' }],
] as const)('Claude Code: %s for %s', ([obstacle, tool, input]) => {
  const request = claudeRequest('r', { tool, input, cwd: null }, null);
  expect([request.answerable, request.obstacle]).toEqual([obstacle === undefined, obstacle]);
});

test('Claude Code: an edit’s replacement is plain text, and one that does not fit gives no diff', () => {
  const edit = (input) => editedText('a a', { tool: 'Edit', input, cwd: null });
  expect(edit({ old_string: 'a', new_string: '$&$&' })).toBe('$&$& a');
  expect(edit({ old_string: 'z', new_string: 'b' })).toBeNull();
});

test('Claude Code: only a whole box that is still open is read from the screen', () => {
  const [top, rule] = ['─'.repeat(40), '╌'.repeat(40)];
  const box = [
    top,
    ' \x1b[1mBash command\x1b[0m   1 of 2',
    ' Tidy up',
    rule,
    ' rm -r build',
    rule,
    ' Do you want to proceed?',
    ' ❯ 1. Yes',
    '   2. No',
  ];
  expect(requestOnScreen(box.join('\r\n'))).toEqual({
    kind: 'command',
    tool: 'Bash',
    text: 'rm -r build',
    reason: 'Tidy up',
  });
  expect(requestOnScreen(box.slice(3).join('\n'))).toBeNull();
  expect(requestOnScreen([...box, top, '❯ ', top].join('\n'))).toBeNull();
  const lines = fc.array(fc.constantFrom(...box.slice(0, -2), '', ' Ask · Db'));
  fc.assert(
    fc.property(lines, (each) => requestOnScreen(each.join('\n')) === null),
    { seed: 15 },
  );
});
