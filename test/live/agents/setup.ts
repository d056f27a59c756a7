import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Sets up Copilot CLI, OpenCode, Gemini CLI and pi, and returns the environment that points them at the model. */
export function configureOtherAgents(home: string, project: string, modelUrl: string) {
  function write(path: string, content: object) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), JSON.stringify(content));
  }
  write('.copilot/config.json', { trustedFolders: [project] });
  write('.config/opencode/opencode.json', {
    model: 'rig/gpt-5',
    permission: { bash: 'ask' },
    provider: {
      rig: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${modelUrl}/opencode`, apiKey: 'made-up' },
        models: { 'gpt-5': { limit: { context: 200_000, output: 8000 } } },
      },
    },
  });
  write('.gemini/trustedFolders.json', { [project]: 'TRUST_FOLDER' });
  write('.gemini/settings.json', {
    security: { auth: { selectedType: 'gemini-api-key' } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    tools: { useRipgrep: false },
  });
  write('.pi/agent/settings.json', { defaultProvider: 'rig', defaultModel: 'gpt-5' });
  write('.pi/agent/models.json', {
    providers: {
      rig: { baseUrl: `${modelUrl}/pi`, api: 'openai-completions', apiKey: 'made-up', models: [{ id: 'gpt-5' }] },
    },
  });
  return {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${modelUrl}/copilot`,
    COPILOT_PROVIDER_API_KEY: 'made-up',
    COPILOT_MODEL: 'gpt-4.1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    // OpenCode tries to install its plugin package.
    npm_config_offline: 'true',
    GEMINI_API_KEY: 'made-up',
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    PI_OFFLINE: '1',
    PI_TELEMETRY: '0',
  };
}
