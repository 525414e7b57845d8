import type { QuestionRecord } from '../../store/record.js';
import { changeQuestion } from '../change-question.js';
import type { Core } from '../core.js';
import { coversOf, todaysTargets, withStandIns } from '../directory/duty.js';
import { resolveTargets } from '../directory/routing.js';
import { nullIfRefused } from '../errors.js';
import { advance, type CurrentStep } from '../transitions/schedule.js';

/** Does what has come due for one question. */
export async function runDueTimers(core: Core, id: string): Promise<void> {
  const record = (await core.store.questions.outlines([id]))[0]?.record;
  // Redis may have lost its answer.
  if (record?.asked.timeout) await core.checkForLoss();
  const current = record ? await currentStep(core, record) : null;
  const covers = record ? await coversOf(core, record) : [];
  await changeQuestion(core, id, (change) => advance(change, current, core, covers));
}

/** A group may have changed since the asking, and a person may have moved or gone. */
async function currentStep(core: Core, record: QuestionRecord): Promise<CurrentStep | null> {
  const {
    asked,
    progress: { escalation },
  } = record;
  // Read even if it is not due: it may be by the time of the write.
  const step = escalation ? asked.escalate?.[escalation.step] : undefined;
  if (!escalation || !step) return null;
  const people = await Promise.all(
    step.targets.map(({ name, isPerson }) => (isPerson ? core.store.people.get(name) : null)),
  );
  const gone = step.targets
    .filter(({ isPerson }, index) => isPerson && !people[index])
    .flatMap(({ addresses }) => addresses);
  // If a name has gone, those whom it named then are asked, at such addresses as are still theirs.
  const remaining = step.targets.flatMap((target, index) => {
    const person = people[index];
    if (!target.isPerson) return [target];
    return person
      ? [{ ...target, addresses: target.addresses.filter((each) => person.addresses.includes(each)) }]
      : [];
  });
  const today =
    step.to.length === 0 ? null : await resolveTargets(core, step.to, 'escalate').catch(nullIfRefused);
  const targets =
    today?.filter(({ name }) => !gone.includes(name)) ??
    (await Promise.all(remaining.map((each) => todaysTargets(core, record, each)))).flat();
  return { step: escalation.step, targets: await withStandIns(core, record, targets) };
}
