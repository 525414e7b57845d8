import { message } from '../../messages/index.js';
import { scopeOnCard } from '../../present/standing.js';
import type { Verdict } from '../../present/verdict.js';
import { millisecondsOf } from '../../protocol/common.js';
import type { Change } from '../../store/change.js';
import type { Rules } from '../core.js';
import { isoTime } from '../views.js';
import { invalid } from './answer.js';
import type { Responder } from './responder.js';
import { settle } from './settle.js';

/** A yes that also stands for later questions of the same key name and scope. */
export function allowAlways(
  change: Change,
  responder: Responder,
  comment: string | undefined,
  rules: Rules,
): Verdict {
  const { record, asked, progress, now } = change;
  const { name, isPerson, channel, proof, linkFrom } = responder;
  const recipient = progress.recipients[responder.recipient ?? -1];
  if (!asked.remember) return invalid('always', 'remember', message('standing.notOffered'));
  // A key, a room's link or an app's own user could not be told again on a later question.
  if (!recipient || responder.isAnonymous || !(isPerson || responder.addresses?.length))
    return invalid('always', 'person', message('standing.notYours'));
  // A list does not show what would be allowed.
  if (proof.batch) return { kind: 'forbidden', words: message('refusal.alone'), offersPage: true };
  const { scope } = asked.remember;
  if (proof.via === 'channel' && scopeOnCard(scope) === null)
    return { kind: 'forbidden', words: message('standing.seePage'), offersPage: true };

  const expiresAt = isoTime(now + millisecondsOf(asked.remember.for));
  const standing = { id: record.id, createdAt: isoTime(now), expiresAt };
  const room = recipient.shared && recipient.name;
  const address = (!room && responder.askedAt) || undefined;
  change.standing = { ...standing, owner: asked.owner, scope, by: name, isPerson, room, address, proof };
  const answer = { value: true, channel, comment };
  settle(
    change,
    { status: 'answered', reason: 'person', by: name, proof, answer, linkFrom, standing },
    rules,
  );
  return { kind: 'accepted', effect: 'answered' };
}
