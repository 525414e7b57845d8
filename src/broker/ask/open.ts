import { noneIfDatabaseDown } from '../../channel/index.js';
import { checkValue } from '../../model/check-value.js';
import { unattendedValueOf } from '../../model/defaults.js';
import { askedFields, checkForm } from '../../model/form.js';
import { decidedValueOf } from '../../model/modes.js';
import { fieldsOf, type InputRequest, type Value } from '../../model/request.js';
import { hasSecret, maskRequest, maskValue } from '../../model/secrets.js';
import { millisecondsOf } from '../../protocol/common.js';
import { Change } from '../../store/change.js';
import type { Asked } from '../../store/record.js';
import type { Terms } from '../auth/sealed.js';
import type { Core } from '../core.js';
import { withStandIns } from '../directory/duty.js';
import { underPolicies } from '../directory/policies.js';
import { checkQuorum, checkSignIn } from '../directory/routing.js';
import { StandingApprovals } from '../directory/standing.js';
import { orRefuse, Refusal } from '../errors.js';
import { modeFor } from '../query/jobs.js';
import { askTargets, checkAway } from '../transitions/recipients.js';
import { type Ending, settle } from '../transitions/settle.js';
import type { Plan } from './plan.js';
import { checkSize } from './sizes.js';

export interface Opening extends Pick<Asked, 'fingerprint' | 'tagFingerprint' | 'idempotency' | 'briefing'> {
  id: string;
  request: InputRequest;
}

/** A question's first transition: it goes to its recipients, or settles at once if nobody need be asked. */
export async function openQuestion(
  core: Core,
  plan: Plan,
  { id, request, ...marks }: Opening,
): Promise<Change> {
  const { createdAt, escalate, policies, signIn } = plan.asked;
  checkAnswerable(request, core.limits.answerBytes);
  if (plan.asked.remember && request.type !== 'confirm')
    throw Refusal.at('remember', 'type', 'Only a confirm can be remembered. Remove it, or change the type.');
  await underPolicies(policies, () => checkApproval(core, plan, request));
  // Where it matters who answers, no rule may answer for them.
  const needsPerson = Boolean(policies ?? signIn);
  const timeoutValue = needsPerson ? undefined : timeoutValueOf(core, plan, request);
  const asked: Asked = {
    ...plan.asked,
    ...marks,
    request: maskRequest(request),
    sealed: hasSecret(request) ? core.keyring.seal({ request, timeoutValue } satisfies Terms, id) : undefined,
    timeout: plan.timeout && {
      at: createdAt + millisecondsOf(plan.timeout.after),
      value: timeoutValue === undefined ? undefined : maskValue(request, timeoutValue),
    },
  };
  const change = new Change(
    { id, asked, progress: { recipients: [], copies: [] }, resumed: null },
    createdAt,
  );
  change.events.push('question.asked');
  const targets = await withStandIns(core, change.record, plan.targets);

  const ending = needsPerson
    ? null
    : (knownEnding(request) ??
      (await new StandingApprovals(core).endingOf(
        change.record,
        targets.filter(({ awayUntil }) => !awayUntil),
      )) ??
      (await decidedEnding(core, plan, request)));
  if (ending) {
    settle(change, ending, core);
  } else {
    askTargets(change, targets);
    change.progress.escalation = escalate?.[0] && { step: 0, at: escalate[0].at };
    checkAway(change, core);
  }
  return change;
}

/** Refuses a question that the people who must decide it never could. */
async function checkApproval(core: Core, { asked, targets }: Plan, request: InputRequest): Promise<void> {
  const { quorum, escalate = [], requestedBy, signIn, policies } = asked;
  const everyone = [...targets, ...escalate.flatMap((step) => step.targets)];
  if ((policies || signIn) && request.type === 'form' && askedFields(request, {}).length === 0)
    throw Refusal.at(
      'values',
      'known',
      'Every field is known, so nobody would be asked. Leave one out, or ask a confirm.',
    );
  if (signIn) checkSignIn(core, everyone);
  if (!quorum) return;
  if (request.type !== 'confirm')
    throw Refusal.at('quorum', 'type', 'Only a confirm can have a quorum. Remove it, or change the type.');
  await checkQuorum(core, quorum, everyone, [], 'quorum', [requestedBy?.name]);
}

function checkAnswerable(request: InputRequest, answerBytes: number): void {
  const index = fieldsOf(request).findIndex(({ validation }) => (validation?.minLength ?? 0) > answerBytes);
  if (index < 0) return;
  const field = request.type === 'form' ? `request.fields.${index}` : 'request';
  const message = `An answer holds at most ${answerBytes} bytes. Lower minLength.`;
  throw Refusal.at(`${field}.validation.minLength`, 'range', message);
}

function timeoutValueOf(core: Core, { timeout, asked }: Plan, request: InputRequest): Value | undefined {
  if (timeout?.use) return unattendedValueOf(request);
  if (timeout?.value === undefined) return undefined;
  checkSize('timeout.value', timeout.value, core.limits.answerBytes);
  const checked = checkValue(request, timeout.value);
  const problems = checked.ok
    ? []
    : checked.problems.map((each) => (request.type === 'form' ? each : { ...each, field: '' }));
  const value = orRefuse(checked.ok ? checked : { ok: false, problems }, 'timeout.value');
  if (asked.quorum && value === true) {
    throw Refusal.at(
      'timeout.value',
      'quorum',
      'No timeout can approve a question that needs a quorum. Use false, or no value.',
    );
  }
  return value;
}

function knownEnding(request: InputRequest): Ending | null {
  if (request.type !== 'form' || askedFields(request, {}).length > 0) return null;
  const value = orRefuse(checkForm(request, {}), 'values');
  return { status: 'answered', reason: 'known', answer: { value, channel: null } };
}

async function decidedEnding(
  core: Core,
  { asked, targets }: Plan,
  request: InputRequest,
): Promise<Ending | null> {
  // Most questions are asked in any mode, and need not read the job.
  if (decidedValueOf(request, 'autonomous') === undefined) return null;
  // Where the job's mode cannot be read, a person decides.
  const mode = await modeFor(core, asked, targets).catch(noneIfDatabaseDown);
  const value = decidedValueOf(request, mode);
  if (value === undefined) return null;
  return {
    status: 'answered',
    reason: 'mode',
    answer: { value, channel: null },
    note: { mode, rationale: request.rationale },
  };
}
