import type { VNode } from 'preact';
import { ADDRESSES } from '../cast.js';
import type { TextView, View } from '../view.js';
import { usePerform } from './backstage.js';
import { Standing, Unsent, useCopies } from './copies.js';
import { Composer, Linked, Log, Pane, Picker, RealChannel, useApps, useChoice } from './pane.js';
import { PhoneCalls } from './phone-calls.js';
import { TelegramChat } from './telegram-chat.js';

/** One phone at a time, of all that have been texted. */
export function PhonePane({ sms: texts, telegram, voice }: View): VNode {
  const received = texts?.filter(({ direction }) => direction === 'outbound') ?? [];
  const numbers = [...new Set([ADDRESSES.sms, ...received.map(({ to }) => to)])];
  const newest = received.at(-1);
  const { chosen, choose, onDraft } = useChoice(numbers, newest?.to ?? ADDRESSES.sms, newest?.sid);
  const { app, apps } = useApps('SMS', 'Telegram', 'Calls');
  return (
    <Pane name="phone" title="Phone" subtitle={chosen} apps={apps}>
      {!(app === 'Telegram' ? telegram : texts) && <RealChannel />}
      {app === 'SMS' && numbers.length > 1 && (
        <Picker label="Number" options={numbers.map((to) => [to, to])} {...{ chosen, choose }} />
      )}
      <Unsent channel={app === 'Calls' ? 'voice' : app.toLowerCase()} />
      {voice && app === 'Calls' && <PhoneCalls calls={voice} />}
      {telegram && <TelegramChat messages={telegram} isShown={app === 'Telegram'} />}
      {texts &&
        numbers.map((number) => (
          <Phone
            key={number}
            number={number}
            texts={texts.filter(({ from, to }) => from === number || to === number)}
            isShown={app === 'SMS' && number === chosen}
            onDraft={onDraft(number)}
          />
        ))}
    </Pane>
  );
}

interface PhoneProps {
  number: string;
  texts: TextView[];
  isShown: boolean;
  onDraft(isBegun: boolean): void;
}

function codeOf({ direction, body }: TextView): string | undefined {
  return direction === 'outbound' ? /^#(\w+)/.exec(body)?.[1] : undefined;
}

function Phone({ number, texts, isShown, onDraft }: PhoneProps): VNode {
  const perform = usePerform();
  const copyOf = useCopies();
  const copyIn = ({ questionId }: TextView): ReturnType<typeof copyOf> => copyOf(questionId, `sms:${number}`);
  // Only the latest questions' copies are read, and a moment after their texts.
  const known = texts.filter((text) => text.questionId && (copyIn(text) || text === texts.at(-1)));
  const open = known.filter((text) => copyIn(text)?.state !== 'closed').map(codeOf);
  const codes = texts.flatMap((text) => codeOf(text) ?? []);
  const code = codes.findLast((each) => open.includes(each));
  // The text says to start with the code, so one that the visitor types replaces the one that was filled in.
  const doubled = new RegExp(`^(?:${codes.join('|')}) +(?=#?(?:${codes.join('|')})\\s)`, 'i');
  return (
    <>
      {isShown && (
        <Log label="Texts" newest={`${texts.at(-1)?.sid} ${open.length}`}>
          {texts.length === 0 && <p class="empty">No texts yet.</p>}
          {texts.map((text) => (
            <Bubble key={text.sid} text={text} standing={<Standing copy={copyIn(text)} />} />
          ))}
        </Log>
      )}
      <Composer
        label="Text a reply"
        isHidden={!isShown}
        suggestion={code ? `${code} ` : ''}
        tidy={(text) => (code ? text.replace(doubled, '') : text)}
        onDraft={onDraft}
        onSend={(text) => perform({ do: 'text', from: number, text })}
      />
    </>
  );
}

function Bubble({ text, standing }: { text: TextView; standing: VNode }): VNode {
  const { direction, body, segments, encoding } = text;
  return (
    <div class={`text text-${direction}`}>
      <p class="bubble">
        <Linked text={body} />
      </p>
      {direction === 'outbound' && (
        <p class="hint">{`${segments} segment${segments === 1 ? '' : 's'} · ${encoding}`}</p>
      )}
      {standing}
    </div>
  );
}
