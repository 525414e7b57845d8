import { h, type VNode } from 'preact';
import {
  type Closure,
  describeClosure,
  describeEnding,
  describeVotes,
  type Ending,
} from '../model/closure.js';
import { describeValue } from '../model/describe-value.js';
import type { Question } from '../model/question.js';
import { type InputRequest, isRecord, type Value } from '../model/request.js';
import { askerOf } from '../present/question.js';
import { Icon, type IconName } from './icon.js';
import { Sentence, useTranslator } from './language.js';
import { ValueList } from './value-list.js';

// The parts around a form. Each takes a `Question` or a `LinkView`.

interface HeadingProps {
  question: Pick<Question, 'agent' | 'owner' | 'request' | 'requestedBy' | 'replaces' | 'urgent'>;
  level: 1 | 2 | 3 | 4;
  /** The id of a control that the prompt is the label of. */
  labels?: string;
}

/** Who asks, and what. */
export function QuestionHeading({ question, level, labels }: HeadingProps): VNode {
  const t = useTranslator();
  const { request, requestedBy, replaces } = question;
  return (
    <div class="asking">
      <p class="asker">
        <Icon name="ask" />
        <span>
          <Sentence text="page.asks" parts={{ agent: <bdi>{askerOf(question) || t('page.anAgent')}</bdi> }} />
        </span>
      </p>
      {question.urgent && <p class="changed">{t('page.urgent')}</p>}
      {replaces && <p class="changed">{t('page.changed')}</p>}
      {h(
        `h${level}`,
        { class: 'prompt', dir: 'auto' },
        labels ? <label for={labels}>{request.prompt}</label> : request.prompt,
      )}
      {request.description && (
        <p class="description" dir="auto">
          {request.description}
        </p>
      )}
      {requestedBy && (
        <p class="hint">
          <Sentence text="card.requestedBy" parts={{ name: <bdi>{requestedBy}</bdi> }} />
        </p>
      )}
    </div>
  );
}

interface FactsProps {
  question: Pick<Question, 'expiresAt' | 'votes' | 'quorum'> & { closure?: Closure | null };
}

/** The deadline and the count of approvals, where there are any. */
export function QuestionFacts({ question }: FactsProps): VNode | null {
  const t = useTranslator();
  // The receipt for one's own approval gives the count.
  const votes = question.closure?.kind === 'voted' ? null : describeVotes(question, t);
  if (!votes && !question.expiresAt) return null;
  return (
    <ul class="facts">
      {question.expiresAt && (
        <li class="with-icon">
          <Icon name="clock" />
          <span>
            <Sentence text="page.deadline" parts={{ moment: <Moment at={question.expiresAt} /> }} />
          </span>
        </li>
      )}
      {votes && (
        <li class="with-icon" aria-live="polite">
          <Icon name="people" />
          {votes}
        </li>
      )}
    </ul>
  );
}

export function Moment({ at }: { at: string }): VNode {
  return <time dateTime={at}>{useTranslator().write({ moment: at })}</time>;
}

export function ValueView({ request, value }: { request: InputRequest; value: Value }): VNode {
  const t = useTranslator();
  if (request.type === 'form' && isRecord(value)) return <ValueList fields={request.fields} values={value} />;
  return (
    <p class="value" dir="auto">
      {describeValue(request, value, t)}
    </p>
  );
}

interface OutcomeProps {
  question: Ending;
  /** For a settled question, `{kind: 'settled', at: settledAt}`. */
  closure: Closure;
}

/** How a question ended, who ended it, and with what. */
export function Outcome({ question, closure }: OutcomeProps): VNode {
  const t = useTranslator();
  const { request, answer } = question;
  const isSettled = closure.kind === 'settled';
  const icon = iconOf(question, closure);
  return (
    <div class="outcome">
      <div class={icon === 'check' ? 'outcome-head success' : 'outcome-head'}>
        <Icon name={icon} />
        <div>
          <p class="outcome-title">
            {isSettled ? describeEnding(question, t) : describeClosure(question, closure, t)}
          </p>
          <p class="hint">
            <Moment at={closure.at} />
          </p>
        </div>
      </div>
      {isSettled && answer && (
        <div class="inset">
          <ValueView request={request} value={answer.value} />
          {question.standing && (
            <p class="hint">{t('standing.until', { until: { moment: question.standing.expiresAt } })}</p>
          )}
          {answer.comment && <blockquote dir="auto">{answer.comment}</blockquote>}
        </div>
      )}
    </div>
  );
}

function iconOf({ reason, answer }: Ending, closure: Closure): IconName {
  if (closure.kind === 'voted') return 'check';
  if (reason === 'timeout' || reason === 'undeliverable') return 'clock';
  if (!answer) return 'dash';
  return answer.value === false ? 'cross' : 'check';
}
