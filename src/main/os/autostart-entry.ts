/** An argument is quoted for the command line, and then escaped again as a value of the file. */
const quote = (argument: string): string =>
  `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%').replaceAll('\n', '\\n');

/** The `.desktop` file that starts a command at login on Linux. */
export const autostartEntry = (command: string[]): string =>
  `[Desktop Entry]\nType=Application\nName=Agent Island\nExec=${command.map(quote).join(' ')}\nTerminal=false\n`;
