import { z } from 'zod';
import {
  type Copy,
  presentCopy,
  type Translator,
  type TransportHost,
  translator,
} from '../../src/channel/index.js';
import { RETRIES } from '../twilio/webhooks.js';
import { can, elsewhere, type KeyChoice, type Script, scriptOf } from './script.js';
import type { Turn } from './twiml.js';

/** Where a call stands. It travels in the URL, which Twilio signs, so any server can take the next turn. */
export const placeSchema = z.object({
  copy: z.string(),
  /** What a key would now do. With no step, the call has just been picked up. */
  step: z.enum(['listen', 'choose', 'confirm']).optional(),
  /** The key of the choice that was said back. */
  chosen: z.string().optional(),
  /** This step has met with silence once already. */
  quiet: z.literal('1').optional(),
});
type Place = z.infer<typeof placeSchema>;

export function urlOf({ publicUrl }: TransportHost, route: 'turn' | 'status', place: Place): string {
  return `${publicUrl}/channels/voice/${route}?${new URLSearchParams(place)}${RETRIES}`;
}

const MISSED = {
  voicemail: 'A machine picked up.',
  silence: 'No key was pressed.',
  not_by_phone: 'This question cannot be answered by phone.',
  hung_up: 'The call ended with no answer.',
  busy: 'The line was busy.',
  no_answer: 'Nobody picked up.',
  call_failed: 'The call could not be connected.',
};
export type Miss = keyof typeof MISSED;

/** Has the person asked at their next address. */
export function reportMissed({ inbox }: TransportHost, copy: Copy, why: Miss): Promise<void> {
  return inbox.report({ kind: 'failed', copyId: copy.id, error: `${why}: ${MISSED[why]}` });
}

/** One turn of a call: what the person's key, or their silence, leads to. */
export class Call {
  private readonly t: Translator;
  private readonly script: Script;

  constructor(
    private readonly host: TransportHost,
    private readonly copy: Copy,
    private readonly sid: string,
  ) {
    this.t = translator(copy);
    this.script = scriptOf(copy);
  }

  async next({ step, chosen, quiet }: Place, key: string, isMachine: boolean): Promise<Turn> {
    const { t, copy, script } = this;
    const choiceAt = (pressed?: string): KeyChoice | undefined =>
      script.choices.find((each) => each.key === pressed);
    const choice = choiceAt(chosen);
    if (choice && key === '1') return this.record(choice);
    if (copy.closure) return this.end(t('voice.closed'), presentCopy(copy, can).text);
    // Detection takes some people for machines, so they get a chance. A voicemail learns nothing of the question.
    if (!step && isMachine) return this.listen([], [t('voice.anyKey')], { step: 'listen' });
    if (step === 'listen' && !key) return this.miss('voicemail', []);
    if (!step || step === 'listen') return this.ask([t('voice.hello'), ...script.question]);

    if (!key && quiet) return this.miss('silence', [t('readBack.declined')]);
    if (!key)
      return choice ? this.sayBack(choice, { quiet: '1' }) : this.ask(script.question, { quiet: '1' });
    if (choice) return this.ask([t('readBack.declined'), ...script.question]);
    const pressed = choiceAt(key);
    return pressed ? this.sayBack(pressed) : this.ask([t('reAsk.notAnOption'), ...script.question]);
  }

  private async ask(say: string[], more?: Pick<Place, 'quiet'>): Promise<Turn> {
    const { t, script } = this;
    if (script.choices.length === 0) return this.miss('not_by_phone', [...say, t('voice.notByPhone')]);
    const menu = script.choices.map(({ key, words }) => t('voice.choice', { key, choice: words }));
    return this.listen(say, menu, { step: 'choose', ...more });
  }

  private sayBack({ key, words }: KeyChoice, more?: Pick<Place, 'quiet'>): Turn {
    const { t } = this;
    const place = { step: 'confirm', chosen: key, ...more } as const;
    return this.listen([t('voice.chosen', { choice: words })], [t('voice.confirm')], place);
  }

  private async record({ action }: KeyChoice): Promise<Turn> {
    const { host, copy, sid, t } = this;
    await host.state.set(endingKey(sid), '1', { ttlMs: can.call?.longestMs });
    const result = await host.emit({ kind: 'press', action, from: copy.to, copyId: copy.id, messageId: sid });
    if (!result || result.kind === 'unknown') return this.end(t('notice.gone'));
    if (result.kind === 'duplicate') {
      // Twilio asks again when it got no response, so they have yet to hear what came of their 1.
      const card = presentCopy(await this.current(), can);
      return card.kind === 'closure' ? this.end(card.text, card.answer) : this.end(t('readBack.declined'));
    }
    if (result.kind === 'accepted' || result.kind === 'vote-counted')
      // The answer is stored, so nothing may keep the receipt from them.
      await host.inbox.report({ kind: 'delivered', copyId: copy.id }).catch(() => {});
    return this.end(result.kind === 'closed' ? t('notice.closed') : '', result.message ?? '');
  }

  private listen(say: string[], meanwhile: string[], place: Omit<Place, 'copy'>): Turn {
    const url = urlOf(this.host, 'turn', { copy: this.copy.id, ...place });
    return { t: this.t, say, listen: { say: meanwhile, url } };
  }

  private async miss(why: Miss, say: string[]): Promise<Turn> {
    await reportMissed(this.host, this.copy, why);
    return this.end(...say, elsewhere(await this.current()));
  }

  private end(...say: string[]): Turn {
    return { t: this.t, say: [...say, this.t('voice.goodbye')] };
  }

  private async current(): Promise<Copy> {
    return (await this.host.inbox.get(this.copy.id)) ?? this.copy;
  }
}

/** Set while a call takes its own answer, so that the closing of the question does not cut the receipt short. */
export function endingKey(sid: string): string {
  return `ending:${sid}`;
}
