import type { JumpTargets } from '../../jump-targets.ts';

export const claudeJumpTargets: JumpTargets = {
  // Its only link to a session imports it, which can make a duplicate.
  desktopApp: { name: 'Claude', bundleId: 'com.anthropic.claudefordesktop' },
  panelLink: (scheme, id) => `${scheme}://anthropic.claude-code/open?session=${encodeURIComponent(id)}`,
};
