import { version } from '../../../package.json';
import { combine } from '../../core/combine.ts';
import { type Finding, note, ok, problem } from '../../core/finding.ts';
import { plainLine, plural } from '../../core/text.ts';
import { examineAutomation } from '../../engine/doctor/automation.ts';
import { examineSource } from '../../engine/doctor/sources.ts';
import { examineDesktop, examineSystem } from '../../engine/doctor/system.ts';
import { loadSettings } from '../../engine/store/settings-file.ts';
import { readSources } from '../../engine/take-snapshot.ts';
import { appCommand, hasDisplay } from '../electron-runtime.ts';
import { words } from '../words.ts';
import { printJson } from './json-output.ts';
import { paint, type Style } from './paint.ts';

const STYLES: Record<Finding['level'], Style> = { ok: 'green', note: 'yellow', problem: 'red' };

async function desktopFindings(): Promise<Finding[]> {
  if (!hasDisplay())
    return [
      note(
        'No display, so no tray or notifications',
        'Use `agent-island watch`, and `agent-island daemon` for triggers and pushes.',
      ),
    ];
  const runtime = appCommand()
    ? ok('Electron')
    : note(
        'Electron is not downloaded',
        'Run `agent-island` to download it, or name a folder that has it in ELECTRON_OVERRIDE_DIST_PATH.',
      );
  return [runtime, ...(await examineDesktop())];
}

export async function printDoctorReport(json: boolean): Promise<void> {
  const { settings, problems } = await loadSettings();
  const sources = await readSources(settings);
  const settingsFaults = problems.map(({ subject, message }) =>
    problem(`${words.say(subject)}: ${words.say(message)}`, 'Mend the file, or use `agent-island config set`.'),
  );
  const sections: [string, Finding[]][] = [
    ...(await Promise.all(sources.map((source) => examineSource(source, words.say)))),
    ['This machine', [...(await examineSystem(words.say)), ...settingsFaults]],
    ['Desktop', await desktopFindings()],
    [
      'Triggers and pushes',
      await examineAutomation(combine(sources.map((source) => source.part())), settings, words.say),
    ],
  ];
  const count = sections.flatMap(([, findings]) => findings).filter(({ level }) => level === 'problem').length;
  process.exitCode = count > 0 ? 1 : 0;
  if (json) return printJson({ version, sections: sections.map(([name, findings]) => ({ name, findings })) });

  console.log(`Agent Island ${version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`);
  for (const [heading, findings] of sections) {
    console.log(`\n${paint('bold', plainLine(heading))}`);
    for (const { level, found, advice } of findings) {
      console.log(`  ${paint(STYLES[level], level.padEnd(7))}  ${plainLine(found, 1000)}`);
      if (advice) console.log(`           ${paint('dim', plainLine(advice, 1000))}`);
    }
  }
  console.log(`\n${count > 0 ? plural(count, 'problem') : 'No problems'} found.`);
}
