/** What the app lacks, having been started by the desktop. A command was started by the shell, and lacks nothing. */
export async function shellVariables(): Promise<NodeJS.ProcessEnv> {
  if (!process.versions.electron || process.platform === 'win32' || process.env.AGENT_ISLAND_DEMO) return {};
  return (await import('./login-shell.ts')).loginEnvironment();
}
