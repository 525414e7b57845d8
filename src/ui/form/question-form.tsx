import type { TargetedSubmitEvent, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../questions/problem.js';
import type { FormDraft } from '../../questions/reading/reading.js';
import type { Field, FormValue, InputRequest } from '../../questions/request.js';
import { Notice } from '../notice.js';
import { draftOf, nameOf, readEntries, startingEntries } from './entries.js';
import { FormView } from './form-view.js';
import { type FormReply, ReplyError } from './reply.js';
import { byFieldId, type FormState, stateWith, TICK_PROBLEM } from './state.js';
import { useDraft } from './use-draft.js';

export interface QuestionFormProps {
  request: InputRequest;
  draft?: FormDraft;
  /** For reading numbers such as `1.500`. */
  locale?: string;
  /** Rejects to keep the input and offer a retry. A `ReplyError`'s details go beside their fields. */
  onSubmit(reply: FormReply, ticked: boolean): Promise<unknown>;
  /** Called as a form is filled in, never with a secret. */
  onDraft?(values: FormValue, ticked: boolean): Promise<unknown>;
  /** Nothing is sent until a box is ticked. */
  needsTick?: boolean;
  /** This person's yes is counted, so only a no is left to give. */
  hasApproved?: boolean;
  /** Where a server-rendered form left off. */
  start?: FormState;
}

/** The live form for a request of any type. It reads `draft` once, so give it a `key` per question. */
export function QuestionForm(props: QuestionFormProps): VNode {
  const { request, draft, locale = 'en', onSubmit, onDraft, needsTick = false, hasApproved = false } = props;
  const [earlier] = useState(draft?.values ?? {});
  const [state, setState] = useState(() => props.start ?? stateWith(startingEntries(request, earlier)));
  const [touched, setTouched] = useState<string[]>([]);
  const [refusals, setRefusals] = useState(0);
  const [failure, setFailure] = useState<{ message: string; button: HTMLElement | null }>();
  const [isBusy, setBusy] = useState(false);
  const isSending = useRef(false);
  const form = useRef<HTMLFormElement>(null);

  const reading = useMemo(
    () => readEntries(request, state.entries, locale),
    [request, state.entries, locale],
  );
  const isAllowed = state.ticked || !needsTick;
  const isTouched = (field: Field): boolean => touched.includes(field.id);
  const isSaved = useDraft(
    request.type === 'form' && isAllowed && touched.length > 0 ? draftOf(reading, earlier, isTouched) : null,
    onDraft && ((values) => onDraft(values, state.ticked)),
  );
  useEffect(() => {
    if (refusals > 0) form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [refusals]);

  function refuse(problems: Problem[]): void {
    setState((now) => ({ ...now, problems }));
    setTouched((now) => [...new Set([...now, ...problems.map(({ field }) => field)])]);
    setRefusals((count) => count + 1);
  }

  async function submit(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const button = event.submitter;
    if (isSending.current || button?.hidden) return;
    const { reply, problems } = replyOf(request, state, locale, button);
    setFailure(undefined);
    if (!reply || !isAllowed) return refuse([...problems, ...(isAllowed ? [] : [TICK_PROBLEM])]);
    isSending.current = true;
    setBusy(true);
    setState((now) => ({ ...now, problems: [] }));
    try {
      await onSubmit(reply, state.ticked);
    } catch (error) {
      if (error instanceof ReplyError && error.details.length > 0) refuse(byFieldId(request, error.details));
      else setFailure({ message: error instanceof Error ? error.message : String(error), button });
    } finally {
      isSending.current = false;
      setBusy(false);
    }
  }

  function onEntry(field: Field, entry: string[]): void {
    setTouched((now) => (now.includes(field.id) ? now : [...now, field.id]));
    setState((now) => ({
      ...now,
      entries: { ...now.entries, [nameOf(field)]: entry },
      // From here on, the live checks speak for the fields.
      problems: now.problems.filter(({ rule }) => rule === TICK_PROBLEM.rule),
    }));
  }

  const found = reading.checked.ok ? [] : reading.checked.problems;
  const problems = [
    ...state.problems.filter(({ rule }) => rule !== TICK_PROBLEM.rule || !state.ticked),
    // A field that is merely still blank is no mistake yet.
    ...found.filter(({ field }) => touched.includes(field) || Object.hasOwn(reading.values, field)),
  ];
  const onChange = (change: Partial<FormState>): void => setState((now) => ({ ...now, ...change }));
  return (
    <FormView
      {...{ request, reading, needsTick, hasApproved }}
      state={{ ...state, problems }}
      live={{ form, isBusy, onEntry, onChange, onSubmit: submit }}
    >
      {failure && (
        <Notice tone="danger">
          <p>{failure.message}</p>
          <button
            type="button"
            class="button small"
            onClick={() => form.current?.requestSubmit(failure.button)}
          >
            Try again
          </button>
        </Notice>
      )}
      {request.type === 'form' && onDraft && <p class="hint saved">{isSaved && 'Progress saved'}</p>}
    </FormView>
  );
}

/** What pressing this button would send, or why it cannot. */
function replyOf(
  request: InputRequest,
  state: FormState,
  locale: string,
  button: HTMLElement | null,
): { reply?: FormReply; problems: Problem[] } {
  const comment = state.comment.trim() || undefined;
  const name = button?.getAttribute('name');
  if (name === 'dismiss') return { reply: { dismiss: true, comment }, problems: [] };
  const pressed = name ? { [name]: [button?.getAttribute('value') ?? ''] } : {};
  const { checked } = readEntries(request, { ...state.entries, ...pressed }, locale);
  return checked.ok ? { reply: { value: checked.value, comment }, problems: [] } : checked;
}
