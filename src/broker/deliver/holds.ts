import type { Channel, Copy } from '../../channel/index.js';
import type { QuestionRecord } from '../../store/record.js';
import { changeQuestion } from '../change-question.js';
import type { Core } from '../core.js';
import { parseCopyId } from '../ids.js';
import { releaseCopy } from '../transitions/copies.js';
import type { Hold } from '../transitions/delivery.js';
import { quietUntil } from './quiet-hours.js';

/**
 * Why a copy must wait, or null if it may go. It then counts against its address's hourly cap.
 * A digest takes one turn, that of its `first` copy, whichever of them sends it.
 */
export async function holdOf(
  core: Core,
  record: QuestionRecord,
  index: number,
  copy: Copy,
  channel: Channel,
  first = { record, view: copy },
): Promise<Hold | null> {
  const { recipients, copies } = record.progress;
  // Not the copy's time zone, which may be the asker's: no agent decides when a person sleeps.
  const { quietHours, timezone = core.region.timezone } = recipients[copies[index]?.recipient ?? -1] ?? {};
  if (channel.intrusive && quietHours && copy.occasion !== 'escalation' && !record.asked.urgent) {
    const until = quietUntil(quietHours, timezone, core.now());
    if (until) return { until, reason: 'quiet_hours' };
  }
  if (!channel.capped) return null;
  // Reminders leave half of the hour to questions.
  const cap = Math.ceil(core.limits.perAddressPerHour / (first.view.occasion === 'reminder' ? 2 : 1));
  const until = await takeTurn(core, first.record, first.view, cap);
  return until ? { until, reason: 'hourly_cap' } : null;
}

/** For a held copy that will not be sent, so that those behind it do not wait for its sake. */
export async function giveUpTurn(core: Core, record: QuestionRecord, copy: Copy): Promise<void> {
  await takeTurn(core, record, copy, 0);
}

async function takeTurn(
  core: Core,
  { asked }: QuestionRecord,
  copy: Copy,
  cap: number,
): Promise<number | null> {
  const { until, nowFirst } = await core.store.addresses.takeTurn(
    {
      address: `${copy.channel}:${copy.to}`,
      owner: asked.owner,
      isReminder: copy.occasion === 'reminder',
      isUrgent: asked.urgent ?? false,
    },
    copy.id,
    core.now(),
    cap,
  );
  // Its time was reckoned with all who were then ahead of it, and some may have left.
  const next = nowFirst && parseCopyId(nowFirst);
  if (next) await changeQuestion(core, next.questionId, (change) => releaseCopy(change, next.copy));
  return until;
}
