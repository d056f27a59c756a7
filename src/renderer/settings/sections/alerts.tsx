import type { VNode } from 'preact';
import { describePause } from '../../../ui/overview.ts';
import { Button } from '../../controls/buttons.tsx';
import { Switch, TextInput } from '../../controls/inputs.tsx';
import { useNow } from '../../use-now.ts';
import { useView } from '../../view.ts';
import { DurationField, SwitchField, set } from '../fields.tsx';
import { Card, Field, type Section } from '../layout.tsx';
import { Mutes } from '../mutes.tsx';

function Pause(): VNode {
  const pause = describePause(useView().settings, useNow());
  return (
    <Field label="Pause" hint={pause}>
      {(send) => (
        <Button onClick={() => send({ type: 'pause-alerts', paused: !pause })}>
          {pause ? 'Resume alerts' : 'Pause for an hour'}
        </Button>
      )}
    </Field>
  );
}

function QuietHours(): VNode {
  const { quietHours } = useView().settings.alerts;
  return (
    <Field label="Quiet hours">
      {(send) => {
        const time = (end: 'from' | 'to'): VNode => (
          <TextInput
            kind="short"
            label={`Quiet hours ${end}`}
            value={quietHours[end]}
            onChange={(typed) => send(set(`alerts.quietHours.${end}`, typed))}
          />
        );
        return (
          <>
            {time('from')}
            <span class="soft">to</span>
            {time('to')}
            <Switch
              label="Quiet hours"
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
      <SwitchField setting="alerts.yourTurn" label="When it is your turn" />
      <SwitchField setting="alerts.stalled" label="When a session stalls" />
      <SwitchField setting="alerts.headless" label="When a headless run stops or waits" />
      <SwitchField
        setting="alerts.showDetail"
        label="Show titles, commands and questions"
        hint="Notifications can appear on the lock screen."
      />
      <DurationField setting="alerts.remindAfterSeconds" label="Remind me of an approval after" unit="minutes" />
    </Card>
    <Card title="Quiet">
      <Pause />
      <QuietHours />
    </Card>
    <Mutes />
  </>
);

export default { title: 'Alerts', icon: 'bell', order: 20, Content } satisfies Section;
