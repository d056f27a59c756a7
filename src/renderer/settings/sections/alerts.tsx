import type { VNode } from 'preact';
import { pausedUntil } from '../../../core/alerts/mutes.ts';
import { Button } from '../../controls/buttons.tsx';
import { Card, Field } from '../../controls/field.tsx';
import { Switch, TextInput } from '../../controls/inputs.tsx';
import { useNow } from '../../use-now.ts';
import { useView } from '../../view.ts';
import { words } from '../../words.ts';
import { DurationField, SwitchField, set } from '../fields.tsx';
import { Mutes } from '../mutes.tsx';
import type { Section } from '../section.ts';

function Pause(): VNode {
  const now = useNow();
  const until = pausedUntil(useView().settings.alerts, now);
  const pause = until === null ? null : words().app.alerts.pausedUntil(until, now);
  return (
    <Field label={words().settings.alerts.pause} hint={pause}>
      {(send) => (
        <Button onClick={() => send({ type: 'pause-alerts', paused: !pause })}>
          {pause ? words().settings.alerts.resume : words().settings.alerts.pauseForHour}
        </Button>
      )}
    </Field>
  );
}

function QuietHours(): VNode {
  const { quietHours } = useView().settings.alerts;
  return (
    <Field label={words().settings.alerts.quietHours}>
      {(send) => {
        const time = (end: 'from' | 'to'): VNode => (
          <TextInput
            kind="time"
            label={words().settings.alerts.quietEnds[end]}
            value={words().timeOfDay(new Date(`2001-01-01T${quietHours[end]}`).getTime())}
            onChange={(typed) => send(set(`alerts.quietHours.${end}`, typed))}
          />
        );
        return (
          <>
            {time('from')}
            <span class="soft">–</span>
            {time('to')}
            <Switch
              label={words().settings.alerts.quietHours}
              value={quietHours.enabled}
              onChange={(enabled) => send(set('alerts.quietHours.enabled', enabled))}
            />
          </>
        );
      }}
    </Field>
  );
}

const Content = (): VNode => (
  <>
    <Card>
      <SwitchField setting="alerts.yourTurn" label={words().settings.alerts.yourTurn} />
      <SwitchField setting="alerts.stalled" label={words().settings.alerts.stalled} />
      <SwitchField setting="alerts.headless" label={words().settings.alerts.headless} />
      <SwitchField
        setting="alerts.showDetail"
        label={words().settings.alerts.showDetail}
        hint={words().settings.alerts.detailHint}
      />
      <DurationField setting="alerts.remindAfterSeconds" label={words().settings.alerts.remindAfter} unit="minutes" />
    </Card>
    <Card title={words().settings.alerts.quiet}>
      <Pause />
      <QuietHours />
    </Card>
    <Mutes />
  </>
);

export default { title: () => words().settings.alerts.title, icon: 'bell', order: 20, Content } satisfies Section;
