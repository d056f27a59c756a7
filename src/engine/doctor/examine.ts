import { combine } from '../../core/combine.ts';
import { type Finding, note, problem } from '../../core/doctor/finding.ts';
import { loadSettings, setAsideSettings } from '../settings/settings-file.ts';
import { readSources } from '../take-snapshot.ts';
import { examineAutomation } from './automation.ts';
import { examineSources, type SourceFindings } from './sources.ts';
import { examineSystem } from './system.ts';

export interface Examination {
  sources: SourceFindings[];
  otherAgents: Finding[];
  machine: Finding[];
  automation: Finding[];
}

/** All of `doctor` that needs no desktop. */
export async function examine(): Promise<Examination> {
  const { settings, problems } = await loadSettings();
  const monitors = await readSources(settings);
  const [agents, system, automation] = await Promise.all([
    examineSources(monitors),
    examineSystem(),
    examineAutomation(combine(monitors.map((monitor) => monitor.part())), settings),
  ]);
  const faults = problems.map((fault) => problem({ ...fault, code: 'settings-fault' }));
  const setAside = setAsideSettings().map((file) => note({ ...file, code: 'settings-set-aside' }));
  return { ...agents, machine: [...system, ...faults, ...setAside], automation };
}
