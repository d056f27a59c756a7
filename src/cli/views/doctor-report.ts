import { version } from '../../../package.json';
import type { Finding } from '../../core/doctor/finding.ts';
import { plainLine } from '../../core/text.ts';
import type { Examination } from '../../engine/doctor/examine.ts';
import { words } from '../words.ts';
import { type WordedFinding, worded } from './doctor-sentences.ts';
import { printJson } from './json-output.ts';
import { paint, type Style } from './paint.ts';

const STYLES: Record<Finding['level'], Style> = { ok: 'green', note: 'yellow', problem: 'red' };

interface Section {
  name: string;
  findings: WordedFinding[];
}

function sectionsOf({ sources, otherAgents, machine, automation }: Examination, desktop: Finding[]): Section[] {
  const section = (name: string, findings: Finding[]): Section => ({ name, findings: findings.map(worded) });
  return [
    ...sources.map(({ provider, account, findings }) =>
      section([words.providerName(provider), account].filter(Boolean).join(' · '), findings),
    ),
    section(sources.length > 0 ? 'Other agents' : 'Agents', otherAgents),
    section('This machine', machine),
    section('Desktop', desktop),
    section('Triggers and pushes', automation),
  ].filter(({ findings }) => findings.length > 0);
}

/** Returns how many problems it printed. */
export function printDoctorReport(examination: Examination, desktop: Finding[], json: boolean): number {
  const sections = sectionsOf(examination, desktop);
  const count = sections.flatMap(({ findings }) => findings).filter(({ level }) => level === 'problem').length;
  if (json) {
    printJson({ version, sections });
    return count;
  }
  console.log(`Agent Island ${version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`);
  for (const { name, findings } of sections) {
    console.log(`\n${paint('bold', plainLine(name))}`);
    for (const { level, found, advice } of findings) {
      console.log(`  ${paint(STYLES[level], level.padEnd(7))}  ${plainLine(found, 1000)}`);
      if (advice) console.log(`           ${paint('dim', plainLine(advice, 1000))}`);
    }
  }
  console.log(`\n${count > 0 ? words.count(count, { one: '# problem', other: '# problems' }) : 'No problems'} found.`);
  return count;
}
