import type { ReplyContent } from '../../channel/index.js';
import { fieldsOf } from '../../model/request.js';
import { namesIn, readHandOver } from '../../reading/hand-over.js';
import { fold } from '../../reading/normalize.js';
import { isLabel } from '../../reading/read-reply.js';
import { nameKey } from '../../store/names.js';
import type { Core } from '../core.js';
import { permittedTargets } from '../directory/duty.js';
import { QUESTION_ID } from '../ids.js';
import type { Responder } from '../transitions/responder.js';

/** A transition reads nothing, so whom a HAND OVER names is looked up first. Any other reply costs no call. */
export async function lookUpHandOver(
  core: Core,
  id: string,
  content: ReplyContent,
): Promise<Responder['handsOverTo']> {
  const isTyped = content.kind === 'text' && content.step === undefined;
  if (!isTyped && content.kind !== 'hand-over') return undefined;
  const written = content.kind === 'hand-over' ? content.to : content.text;
  const names = isTyped ? readHandOver(written) : namesIn(fold(written));
  const record = names && QUESTION_ID.test(id) ? await core.store.questions.get(id) : null;
  if (!names || !record?.asked.handOver) return undefined;
  if (isTyped && fieldsOf(record.asked.request).some((field) => isLabel(field, written))) return undefined;

  const alike = (await core.store.people.all()).filter(({ name }) => names.includes(fold(name)));
  // Accents count only where they tell two people apart.
  const [person, rival] =
    alike.length > 1 ? alike.filter(({ name }) => nameKey(written).includes(nameKey(name))) : alike;
  return (person && !rival && (await permittedTargets(core, record, person.name))?.[0]) || null;
}
