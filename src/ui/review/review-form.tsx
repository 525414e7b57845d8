import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { menuOf } from '../../model/menu.js';
import type { BulkResult, ReviewItem } from '../../protocol/review.js';
import { Attachments } from '../attachments.js';
import { useTranslator } from '../language.js';
import { Context } from '../markdown.js';
import { QuestionFacts, QuestionHeading } from '../question.js';
import { ignoreSecondClick } from '../second-click.js';

/** What a person has entered, and which button they pressed. */
export interface ReviewInput {
  ids: string[];
  comment: string;
  /** Undefined unless they pressed one of the two buttons that answer. */
  value?: boolean;
}

export const NO_INPUT: ReviewInput = { ids: [], comment: '' };

/** Reads the form, with the button that was pressed. */
export function inputOf(fields: FormData | URLSearchParams): ReviewInput {
  // "Tick all" names what was beside it, so it never ticks a question that has come since.
  const ids = fields.has('only') ? String(fields.get('only')).split(' ') : fields.getAll('id').map(String);
  const decision = fields.get('decision');
  return {
    ids: ids.filter(Boolean),
    comment: String(fields.get('comment') ?? ''),
    value: decision === 'approve' || decision === 'refuse' ? decision === 'approve' : undefined,
  };
}

/** What was not recorded stays as it was entered, so that it can be mended. */
export function keptAfter(results: BulkResult[], { comment }: ReviewInput): ReviewInput {
  const ids = results.flatMap(({ id, kind }) => (kind === 'refused' ? id : []));
  return ids.length > 0 ? { ids, comment } : NO_INPUT;
}

interface ReviewFormProps {
  items: ReviewItem[];
  input: ReviewInput;
  /** The way from the page to the server's root. */
  root: string;
  /** What a script adds. Without it, each button posts the form. */
  live?: { isBusy: boolean; onInput(input: ReviewInput): void };
  /** Stands just above the buttons. */
  children?: ComponentChildren;
}

/** Confirms to read and tick, and the two buttons that answer those ticked. */
export function ReviewForm({ items, input, root, live, children }: ReviewFormProps): VNode {
  const t = useTranslator();
  const button = {
    type: 'submit',
    name: 'decision',
    'aria-disabled': live?.isBusy,
    onClick: ignoreSecondClick,
  } as const;
  return (
    <form
      class="form review"
      method="post"
      action="?sent"
      // A browser restores ticks by position, and the list may have moved.
      autocomplete="off"
      onInput={({ currentTarget }) => live?.onInput(inputOf(new FormData(currentTarget)))}
      onSubmit={(event) => {
        event.preventDefault();
        live?.onInput(inputOf(new FormData(event.currentTarget, event.submitter)));
      }}
    >
      {/* Enter presses a form's first button, which must neither tick nor answer. */}
      <button type="submit" hidden formNoValidate />
      {items.length > 1 && <TickAll items={items} action="?sent" />}
      <ul class="review-items">
        {items.map((item) => (
          <Item key={item.id} item={item} root={root} isTicked={input.ids.includes(item.id)} />
        ))}
      </ul>
      <div id="decide" class="stack">
        {items.length > 3 && <TickAll items={items} action="?ticked#decide" />}
        <label class="field comment">
          <span class="label">
            {t('review.comment')} <span class="optional">{t('page.optional')}</span>
          </span>
          <input class="input" name="comment" dir="auto" value={input.comment} />
        </label>
        {children}
        <div class="actions">
          <button {...button} class="button primary counted" value="approve">
            {t('review.approve')}
          </button>
          <button {...button} class="button counted" value="refuse">
            {t('review.refuse')}
          </button>
        </div>
      </div>
    </form>
  );
}

function TickAll({ items, action }: { items: ReviewItem[]; action: string }): VNode {
  const t = useTranslator();
  const button = {
    type: 'submit',
    class: 'button small',
    name: 'only',
    formAction: action,
    formNoValidate: true,
  } as const;
  return (
    <div class="row">
      <button {...button} value={items.map(({ id }) => id).join(' ')}>
        {t('review.tickAll', { count: items.length })}
      </button>
      <button {...button} value="">
        {t('review.tickNone')}
      </button>
    </div>
  );
}

function Item({ item, isTicked, root }: { item: ReviewItem; isTicked: boolean; root: string }): VNode {
  const t = useTranslator();
  const id = useId();
  const { request } = item;
  const isLabelled = request.type === 'confirm' && (request.confirmText ?? request.cancelText) !== undefined;
  const [yes, no] = isLabelled ? menuOf(request, t) : [];
  return (
    <li class="review-item">
      <input type="checkbox" id={id} name="id" value={item.id} checked={isTicked} />
      <QuestionHeading question={item} level={2} labels={id} />
      {request.helpText && (
        <p class="hint" dir="auto">
          {request.helpText}
        </p>
      )}
      {yes && no && <p class="changed">{t('review.means', { yes: yes.label, no: no.label })}</p>}
      <Context text={item.context} />
      <Attachments files={item.attachments} root={root} />
      <QuestionFacts question={item} />
    </li>
  );
}
