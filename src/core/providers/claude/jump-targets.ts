import type { JumpTargets } from '../../jump/jump-targets.ts';

/** `desktopIdOf` gives the id under which Claude Desktop knows a session. */
export const claudeJump = (desktopIdOf: (id: string) => string | null): JumpTargets => ({
  desktopApp: {
    name: 'Claude',
    bundleId: 'com.anthropic.claudefordesktop',
    link(id) {
      // The link that takes the CLI's own id imports the session, which can make a duplicate.
      const own = desktopIdOf(id);
      return own && `claude://code/continue?session=${encodeURIComponent(own)}`;
    },
  },
  panelLink: (scheme, id) => `${scheme}://anthropic.claude-code/open?session=${encodeURIComponent(id)}`,
});
