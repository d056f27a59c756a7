import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GEMINI_MODEL } from '../agents/apis.ts';

/** How each CLI is started so that it asks for approvals, what it shows, and how its user answers. */
export const SCREENS = {
  claude: {
    flags: '--permission-mode default',
    ready: /for shortcuts|mode on|edits on/,
    approval: /Do you want to proceed/,
    exit: '/exit',
  },
  codex: { flags: '', ready: /gpt-.*(for shortcuts|context left)/is, approval: /Would you like to run/, exit: '/quit' },
  copilot: { flags: '', ready: /\/ commands/, approval: /Do you want to/, exit: '/exit' },
  opencode: { flags: '', ready: /ctrl\+p commands/, approval: /Permission required/, exit: '/exit' },
  gemini: { flags: `--model ${GEMINI_MODEL}`, ready: /Type your message/, approval: /Allow once/, exit: '/quit' },
  // Only an extension asks.
  pi: { flags: '', ready: /gpt-5/, approval: /Allow\?/, exit: '/quit' },
};

/** Sets up both CLIs as if they had been used before, and returns the environment that points them at the model. */
export function configureClis(home: string, project: string, modelUrl: string, claudeSettings: object) {
  for (const root of ['.claude', '.codex']) mkdirSync(join(home, root));
  writeFileSync(
    join(home, '.claude.json'),
    JSON.stringify({ hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } }),
  );
  writeFileSync(
    join(home, '.claude', 'settings.json'),
    JSON.stringify({ prefersReducedMotion: true, ...claudeSettings }),
  );
  writeFileSync(
    join(home, '.codex', 'config.toml'),
    [
      'model_provider = "rig"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'tui.animations = false',
      'features = { daemon_updates = false, plugins = false, apps = false }',
      `model_providers.rig = { name = "rig", base_url = "${modelUrl}/v1", env_key = "RIG_KEY", wire_api = "responses" }`,
      `projects.${JSON.stringify(project)}.trust_level = "trusted"`,
    ].join('\n'),
  );
  return {
    ANTHROPIC_BASE_URL: modelUrl,
    // Claude Code takes a 429 for a usage limit only on a subscription.
    CLAUDE_CODE_OAUTH_TOKEN: 'made-up',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
    RIG_KEY: 'made-up',
  };
}
