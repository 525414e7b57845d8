import { canonicalLocale } from '../../model/calendar.js';
import type { Asking } from '../../protocol/asking.js';
import { millisecondsOf } from '../../protocol/common.js';
import type { Asked, Escalation, QuestionRecord, Target } from '../../store/record.js';
import { setAside } from '../../store/unparsed.js';
import type { Principal } from '../auth/principal.js';
import { readFor } from '../change-question.js';
import { jobKeyOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { allowedTargets, isListed, isListedByName } from '../directory/permission.js';
import { Policies, underPolicies } from '../directory/policies.js';
import { resolveTargets, withoutRequester } from '../directory/routing.js';
import { Webhooks } from '../directory/webhooks.js';
import { Refusal } from '../errors.js';
import { attachmentsOf } from '../files/uses.js';
import { copiesTo } from '../transitions/recipients.js';
import { checkSize, MAX_CHECKPOINT_BYTES, MAX_CONTEXT_BYTES, MAX_METADATA_BYTES } from './sizes.js';

const DEFAULT_REMINDERS = 3;
const DEFAULT_STANDING = '8h';

/** All of an asking that does not depend on its request, checked and resolved. */
export interface Plan {
  asked: Omit<Asked, 'request' | 'fingerprint'>;
  targets: Target[];
  timeout: Asking['timeout'];
}

export async function planAsking(core: Core, caller: Principal, asking: Asking): Promise<Plan> {
  checkSize('context', asking.context ?? undefined, MAX_CONTEXT_BYTES);
  checkSize('checkpoint', asking.checkpoint, MAX_CHECKPOINT_BYTES);
  checkSize('metadata', asking.metadata, MAX_METADATA_BYTES);
  // In place, since the caller holds the body until the question is stored.
  asking.checkpoint = setAside(asking.checkpoint);
  const { timeout, remind, resume } = asking;
  const remember = rememberOf(asking);
  if (asking.handOver && asking.signIn)
    throw Refusal.at(
      'handOver',
      'signIn',
      'A typed reply proves no sign-in, so it cannot hand this over. Remove one of the two.',
    );
  const resuming = resume?.url === undefined ? { resume } : await new Webhooks(core).planResume(resume.url);
  const replaced = asking.replaces === undefined ? undefined : await readFor(core, caller, asking.replaces);
  const [demands, requestedBy] = await Promise.all([
    new Policies(core).demandsOn(caller.name, asking.metadata),
    // A changed question is still for the same person.
    requesterOf(core, asking.requestedBy ?? replaced?.asked.requestedBy?.name),
  ]);
  const approvers = demands?.to;
  const to =
    approvers ??
    (asking.to === undefined
      ? replaced
        ? await recipientsOf(core, caller, replaced)
        : core.defaultTo
      : [asking.to].flat());
  const targets = await underPolicies(approvers && demands.names, async () => {
    const named = await (approvers ? resolveTargets(core, to, 'to') : allowedTargets(core, caller, to, 'to'));
    return withoutRequester(
      replaced && asking.to === undefined ? inSamePlaces(named, replaced) : named,
      requestedBy,
      'to',
    );
  });
  const now = core.now();
  const asked: Plan['asked'] = {
    owner: caller.name,
    jobId: asking.jobId,
    agent: asking.agent ?? undefined,
    createdAt: now,
    context: asking.context || undefined,
    attachments: await attachmentsOf(core, caller.name, asking.attachments),
    checkpoint: asking.checkpoint,
    metadata: asking.metadata,
    locale: asking.locale && (canonicalLocale(asking.locale) ?? undefined),
    timezone: asking.timezone,
    expireIfUndeliverable: asking.onUndeliverable === 'expire' || undefined,
    remind: remind && { every: millisecondsOf(remind.every), times: remind.times ?? DEFAULT_REMINDERS },
    escalate: approvers ? undefined : await planEscalations(core, caller, asking, now),
    urgent: asking.urgent || undefined,
    digestMs: asking.digest === undefined ? undefined : millisecondsOf(asking.digest),
    quorum: Math.max(asking.quorum ?? 0, demands?.quorum ?? 0) || undefined,
    requestedBy,
    signIn: asking.signIn || demands?.signIn || undefined,
    policies: demands?.names,
    // The asker cannot know of a policy, so under one the question is asked without the offer.
    remember: demands ? undefined : remember,
    handOver: (asking.handOver && !approvers && !demands?.signIn) || undefined,
    approvers,
    conversation: asking.conversation || undefined,
    replaces: replaced && { id: replaced.id, jobKey: jobKeyOf(replaced) },
    ...resuming,
  };
  return { asked, targets, timeout };
}

function rememberOf({ remember, quorum, signIn }: Asking): Asked['remember'] {
  if (!remember) return undefined;
  if (!quorum && !signIn) return { scope: remember.scope, for: remember.for ?? DEFAULT_STANDING };
  const other = quorum ? 'quorum' : 'signIn';
  throw Refusal.at(
    'remember',
    other,
    `A question with "${other}" needs an answer every time. Remove one of the two.`,
  );
}

async function requesterOf({ store }: Core, name: string | undefined): Promise<Asked['requestedBy']> {
  if (name === undefined) return undefined;
  const person = await store.people.get(name);
  if (person) return { name: person.name, addresses: person.addresses };
  throw Refusal.at(
    'requestedBy',
    'unknown_name',
    `There is no person ${JSON.stringify(name)}. Give a registered person's name.`,
  );
}

/** A changed question goes to those who had the first, where they had it. An app's own users have no address, and need new links. */
async function recipientsOf(
  { store }: Core,
  { to: allowed }: Principal,
  { progress }: QuestionRecord,
): Promise<string[]> {
  const each = progress.recipients.map(async ({ name, left, isPerson, addresses }, index) => {
    if (left || !isPerson) return !left && addresses.length > 0 ? [name] : [];
    const all = (await store.people.get(name))?.addresses ?? [];
    const used = copiesTo(progress, index).flatMap(({ address, status }) =>
      status === 'failed' ? [] : address,
    );
    const kept = all.filter((address) => used.includes(address) && (!allowed || isListed(allowed, address)));
    // By name they keep their other addresses to fall back on.
    return kept.some((address) => address !== all[0]) ? kept : [name];
  });
  return (await Promise.all(each)).flat();
}

/** Someone who had the first question on duty or as a stand-in has the changed one so too. */
function inSamePlaces(targets: Target[], { progress }: QuestionRecord): Target[] {
  return targets.map((target) => {
    const { standsFor, hasOtherPlace } =
      progress.recipients.findLast(({ name }) => name === target.name) ?? {};
    return target.standsFor ? target : { ...target, standsFor, hasOtherPlace };
  });
}

async function planEscalations(
  core: Core,
  caller: Principal,
  { escalate = [] }: Asking,
  now: number,
): Promise<Escalation[] | undefined> {
  const steps: Escalation[] = [];
  for (const [index, step] of escalate.entries()) {
    const to = [step.to].flat();
    const field = `escalate.${index}.to`;
    if (to.length === 0) throw Refusal.at(field, 'required', 'Name someone to escalate to.');
    steps.push({
      at: now + millisecondsOf(step.after),
      // A name that is allowed only for whom it holds today must not be looked up again when the step comes.
      to: isListedByName(caller, to) ? to : [],
      targets: await allowedTargets(core, caller, to, field),
    });
  }
  return steps.length > 0 ? steps.sort((left, right) => left.at - right.at) : undefined;
}
