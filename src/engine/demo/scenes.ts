import { HOUR, MINUTE } from '../../core/time.ts';
import type { MadeUpSession } from '../providers/jsonl/made-up-session.ts';

/** Opens a session of one agent. */
export type Open = (title: string, project: string, branch: string) => MadeUpSession;

const REPLIES = {
  checkout: 'Two requests could reserve the same stock. The reservation now takes a row lock, and all 214 tests pass.',
  search: 'Search now reads from the new index. Results match on the 500 sample queries, and the slowest takes 40 ms.',
  invoices: 'Invoices are rounded per line, as the tax office requires. I added cases for three currencies.',
  upgrade: 'The router is on version 7. Two routes used the removed `loader` option, so I rewrote them.',
  guide: 'The guide is down to five steps, and every command in it has been run on a clean machine.',
  flaky: 'The test waited for a fixed second. It now waits for the upload event, and passed 200 times in a row.',
};

/** Earlier turns, each given by how many minutes ago it began and ended. */
function worked(session: MadeUpSession, reply: string, ...turns: [number, number][]): MadeUpSession {
  for (const [from, to] of turns) {
    session.ago(from * MINUTE).prompt();
    for (let at = from - 1; at > to; at -= 3)
      session
        .ago(at * MINUTE)
        .run('npm test')
        .commandEnds();
    session.ago(to * MINUTE).finish(reply);
  }
  return session.ago(0);
}

const begin = (session: MadeUpSession, minutesAgo: number, prompt: string): MadeUpSession =>
  session
    .ago(minutesAgo * MINUTE)
    .prompt(prompt)
    .ago(0);

/** Writes the opening scene, and returns the steps that play in a loop. `agent` gives the agents by their order. */
export function stage(agent: (number: number) => Open): (() => unknown)[] {
  worked(agent(0)('Rewrite the onboarding guide', 'docs', 'onboarding'), REPLIES.guide, [290, 262], [240, 205]).exit();
  const checkout = worked(
    agent(0)('Fix the checkout race', 'shop-api', 'checkout-race'),
    REPLIES.checkout,
    [150, 118],
    [96, 41],
  );
  const search = worked(
    agent(1)('Move search to the new index', 'search', 'new-index'),
    REPLIES.search,
    [210, 160],
    [75, 30],
  );
  const images = worked(
    agent(0)('Resize images on upload', 'media', 'main'),
    'Thumbnails are made on upload.',
    [60, 24],
  );
  const invoices = worked(agent(2)('Round invoices per line', 'billing', 'rounding'), REPLIES.invoices, [130, 110]);
  const upgrade = worked(agent(3)('Upgrade the router', 'storefront', 'router-7'), REPLIES.upgrade, [180, 165]);
  const flaky = worked(agent(4)('Find the flaky upload test', 'uploader', 'main'), REPLIES.flaky, [85, 70]);
  worked(agent(5)('Tidy the deploy script', 'ops', 'main'), 'The script now stops at the first failure.', [55, 46]);

  begin(checkout, 12, 'Add a test for the race, then publish').run('npm test');
  begin(search, 3, 'Run the index tests').usage(62).run('pytest tests/index');
  begin(images, 1, 'Keep the originals as well');
  begin(upgrade, 2, 'Now the admin pages').run('npm run build');
  return [
    () => checkout.commandEnds().askToRun('npm publish'),
    () => search.commandEnds().finish(REPLIES.search),
    () => checkout.commandEnds(),
    () =>
      search.prompt('Drop the old index').ask('Should the old index be kept for a week?', ['Keep it', 'Drop it now']),
    () => images.hitLimit(Date.now() + 2 * HOUR),
    () => search.commandEnds().run('pytest tests/index'),
    () => checkout.finish(REPLIES.checkout),
    () => images.prompt('Carry on'),
    () => checkout.prompt('Run the whole suite once more').run('npm test'),
    () => invoices.prompt('Migrate the stored totals').askToRun('npm run migrate'),
    () => upgrade.commandEnds().finish(REPLIES.upgrade),
    () => invoices.commandEnds().finish(REPLIES.invoices),
    () => flaky.prompt('Run it 200 times').run('npm test -- upload --repeat 200'),
    () => upgrade.prompt('Now the admin pages').run('npm run build'),
    () => flaky.commandEnds().finish(REPLIES.flaky),
  ];
}
