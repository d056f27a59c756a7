import { HOUR, MINUTE } from '../../src/core/time.ts';
import { MadeUpClaude } from '../../src/engine/providers/claude/made-up.ts';
import { MadeUpCodex } from '../../src/engine/providers/codex/made-up.ts';

/** A zone in which it is now late afternoon, so that the last hours all lie in today. */
export function afternoonZone() {
  const east = ((17 - new Date().getUTCHours() + 35) % 24) - 11;
  return `Etc/GMT${east > 0 ? '-' : '+'}${Math.abs(east)}`;
}

/** Works from one time to another, given in minutes ago, and leaves the turn open. */
export function work(session, from, to, start = () => session.prompt()) {
  session.ago(from * MINUTE);
  start();
  for (let at = from - 1; at > to; at -= 2)
    session
      .ago(at * MINUTE)
      .run('npm test')
      .commandEnds();
  return session.ago(to * MINUTE);
}

/** Nine hours of six sessions, with a limit, an error and a question. The user left two and a half hours ago. */
export function writeWorkingDay({ claudeRoot, codexRoot }) {
  const options = (title, project) => ({ title, cwd: `/home/dev/${project}`, ago: 9 * HOUR });
  const claude = (title, project, more = {}) => new MadeUpClaude(claudeRoot, { ...options(title, project), ...more });
  const codex = (title, project) => new MadeUpCodex(codexRoot, options(title, project));
  const turns = (session, ...times) => times.reduce((_, [from, to]) => work(session, from, to).finish(), session);

  const images = turns(claude('Resize images on upload', 'media'), [300, 268]);
  work(images, 175, 128).hitLimit(Date.now() - 52 * MINUTE);
  const timestamp = new Date(Date.now() - 50 * MINUTE).toISOString();
  const origin = { kind: 'auto-continuation' };
  const goOn = () => images.write({ type: 'user', timestamp, origin, message: { content: 'Continue' } });
  const invoices = codex('Export invoices as CSV', 'billing');
  work(invoices, 372, 350).fail('The stream was cut off');
  return [
    turns(claude('Rewrite the onboarding guide', 'docs'), [520, 488], [470, 441]),
    turns(codex('Move search to the new index', 'search'), [505, 452], [418, 380], [160, 112]),
    turns(invoices, [326, 296]),
    turns(claude('Fix the checkout race', 'shop-api'), [430, 396], [250, 214], [205, 170]),
    work(images, 50, 14, goOn).finish(),
    work(claude('Upgrade the payment SDK', 'shop-api', { pid: process.pid }), 150, 118).askToRun('npm publish'),
  ].map((session) => session.close());
}
