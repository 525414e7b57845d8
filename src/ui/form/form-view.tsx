import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Translator } from '../../messages/index.js';
import { describeValue } from '../../model/describe-value.js';
import { activeFields, isKnown } from '../../model/form.js';
import {
  type Field,
  type Form,
  type FormValue,
  fileFieldsOf,
  type InputRequest,
  own,
} from '../../model/request.js';
import type { ThreadMessage } from '../../model/thread.js';
import { hintsOf } from '../../present/hints.js';
import { type FormReading, nameOf } from '../../reading/entries.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';
import { ValueList } from '../value-list.js';
import { Actions } from './actions.js';
import { AlwaysAllow, type Offer } from './always.js';
import { AskBack } from './ask-back.js';
import { textAreaValue } from './controls.js';
import { FieldError, FieldView, Hints } from './field.js';
import type { Live } from './live.js';
import { type FormState, inLanguage, TICK_PROBLEM } from './state.js';
import { MESSAGE_FIELD } from './talk.js';

interface FormViewProps {
  request: InputRequest;
  state: FormState;
  reading: FormReading;
  needsTick: boolean;
  hasApproved: boolean;
  /** The form only keeps what was entered, to be copied. */
  isClosed: boolean;
  /** Present where the person may write to the agent. */
  talk: ThreadMessage[] | undefined;
  live?: Live;
  offer?: Offer;
  /** Where a plain form posts. */
  action?: string;
  /** Shown above the buttons. */
  children?: ComponentChildren;
}

/** The form's markup. Without `live` it is a plain HTML form that posts to `action`. */
export function FormView(props: FormViewProps): VNode {
  const t = useTranslator();
  const { request, state, reading, needsTick, hasApproved, isClosed, talk, live, action, children } = props;
  // A confirm takes one press, unless a link or an earlier try has already chosen a side.
  const isOnePress = request.type === 'confirm' && (hasApproved || !state.entries[nameOf(request)]?.length);
  const confirm = isOnePress ? request : undefined;
  const problems = state.problems.map((problem) => inLanguage(problem, t));
  const errorOf = (id: string): string | undefined => problems.find(({ field }) => field === id)?.message;
  const placed = [TICK_PROBLEM.field, MESSAGE_FIELD, ...(confirm ? [] : reading.fields.map(({ id }) => id))];
  const unplaced = problems.filter(({ field }) => !placed.includes(field));
  const isTickFirst = request.type === 'form' || talk !== undefined;
  const tick = needsTick && <Tick ticked={state.ticked} error={errorOf(TICK_PROBLEM.field)} live={live} />;
  return (
    <form
      class="form"
      method="post"
      action={action}
      enctype={fileFieldsOf(request).length > 0 ? 'multipart/form-data' : undefined}
      noValidate={Boolean(live)}
      ref={live?.form}
      onSubmit={(event) => {
        event.preventDefault();
        live?.onPress(event.submitter);
      }}
    >
      {/* Enter presses a form's first button, which must be neither a yes nor a suggestion. An empty pick does nothing. */}
      {confirm && <button type="submit" hidden name="pick" value="" formNoValidate />}
      {!live && (talk || reading.fields.some((field) => field.suggestions)) && (
        <button type="submit" hidden />
      )}
      {!live && reading.fields.map((field) => <input type="hidden" name="shown" value={nameOf(field)} />)}
      {/* First, since a form's progress is saved, and a message sent, only once it is ticked. */}
      {isTickFirst && tick}
      {talk && (
        <AskBack {...{ request, talk, isClosed, live }} text={state.message} error={errorOf(MESSAGE_FIELD)} />
      )}
      {request.type === 'form' && <Preamble form={request} entered={reading.values} />}
      {confirm ? (
        <Hints hints={confirmHints(confirm, t)} />
      ) : (
        reading.fields.map((field) => (
          <FieldView
            key={field.id}
            field={field}
            isAlone={field === request}
            entry={state.entries[nameOf(field)] ?? []}
            value={own(reading.values, field.id)}
            error={errorOf(field.id)}
            onChange={live && ((entry) => live.onEntry(field, entry))}
          />
        ))
      )}
      <Comment comment={state.comment} live={live} />
      {!isTickFirst && tick}
      {unplaced.length > 0 && (
        <Notice tone="danger" comesIntoSight>
          {unplaced.map(({ message }) => message).join(' ')}
        </Notice>
      )}
      {!isClosed && (
        <>
          {children}
          <Actions
            request={request}
            confirm={confirm}
            hasApproved={hasApproved}
            isBusy={live?.isBusy ?? false}
            offersSave={!live && request.type === 'form'}
          />
          {props.offer && <AlwaysAllow offer={props.offer} isBusy={live?.isBusy ?? false} />}
        </>
      )}
    </form>
  );
}

function confirmHints(field: Field, t: Translator): string[] {
  const { defaultValue = null } = field;
  return [
    ...hintsOf(field, t),
    ...(defaultValue === null ? [] : [t('page.defaultIs', { value: describeValue(field, defaultValue, t) })]),
  ];
}

/** Known values are part of the answer, so the person sees them too. */
function Preamble({ form, entered }: { form: Form; entered: FormValue }): VNode {
  const t = useTranslator();
  const known = activeFields(form, entered).filter((field) => isKnown(form, field));
  return (
    <>
      {form.helpText && <Hints hints={[form.helpText]} />}
      {known.length > 0 && (
        <div class="inset">
          <p class="eyebrow">{t('page.known')}</p>
          <ValueList fields={known} values={form.values ?? {}} />
        </div>
      )}
    </>
  );
}

function Comment({ comment, live }: { comment: string; live: Live | undefined }): VNode {
  const t = useTranslator();
  return (
    <label class="field comment">
      <span class="label">
        {t('page.comment')} <span class="optional">{t('page.optional')}</span>
      </span>
      <textarea
        class="input"
        name="comment"
        rows={1}
        dir="auto"
        value={textAreaValue(comment, Boolean(live))}
        onInput={(event) => live?.onChange({ comment: event.currentTarget.value })}
      />
    </label>
  );
}

export function Tick({
  ticked,
  error,
  live,
}: {
  ticked: boolean;
  error: string | undefined;
  live: Live | undefined;
}): VNode {
  const t = useTranslator();
  const id = useId();
  return (
    <div class="field">
      <label class="choice">
        <input
          type="checkbox"
          name="tick"
          value="yes"
          required
          checked={ticked}
          aria-invalid={error !== undefined}
          aria-describedby={id}
          onChange={(event) => live?.onChange({ ticked: event.currentTarget.checked })}
        />
        <span class="choice-text">
          <span class="choice-label">{t('page.tick')}</span>
          <span class="hint">{t('page.tickWhy')}</span>
        </span>
      </label>
      <FieldError id={id} error={error} />
    </div>
  );
}
