import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { placeText } from '../../core/alerts/place.ts';
import type { Outcome, Story as Told } from '../../core/report/report.ts';
import type { State } from '../../core/snapshot.ts';
import { describeEpisode, storyHeading } from '../../ui/report/story-text.ts';
import { Mark } from '../controls/mark.tsx';
import { words } from '../words.ts';
import { useShortlist } from './shortlist.tsx';

const FEW_EPISODES = 4;
const LOOKS: Record<Outcome, State> = {
  limited: 'stalled',
  error: 'stalled',
  'cut-off': 'stalled',
  asking: 'your-turn',
  done: 'your-turn',
  interrupted: 'idle',
  working: 'working',
};

export function Story({ story }: { story: Told }): VNode | null {
  const [episodes, toggle] = useShortlist(story.episodes, FEW_EPISODES);
  const id = useId();
  if (episodes.length === 0) return null;
  // A result from an earlier day is no longer anybody's turn.
  const lookOf = (outcome: Outcome): State =>
    outcome === 'done' && story.kind === 'day' && !story.isCurrent ? 'idle' : LOOKS[outcome];
  return (
    <section class="story" aria-labelledby={id}>
      <h2 id={id}>{storyHeading(words(), story)}</h2>
      <ul>
        {episodes.map((episode) => (
          <li key={episode.uid}>
            <Mark provider={episode.provider} state={lookOf(episode.outcome)} asks={episode.outcome === 'asking'} />
            <p class="story-name">
              <strong class="clip">{episode.title || words().report.untitled}</strong>
              <span class="soft clip">{placeText(episode)}</span>
            </p>
            <p class="story-words">{describeEpisode(words(), episode, story)}</p>
          </li>
        ))}
      </ul>
      {toggle}
    </section>
  );
}
