import type { Notice } from '../../model/notice.js';
import type { Card } from '../../present/card.js';
import { type Named, presentNotice } from '../../present/notice.js';
import { noneIfDatabaseDown } from '../errors.js';
import { cardOfSeveral, forgetBatch, runBatch } from './batch.js';
import { Line } from './line.js';
import { passesGuard } from './loop-guard.js';
import { sendRest } from './send-digest.js';
import { isOptedOut, type Talk } from './talk.js';

/** Longer than any notice waits for its first try. */
const SHOWN_MS = 3_600_000;

interface Showing {
  isRetry?: boolean;
  /** In place of a post. */
  respond?(card: Card): Promise<void>;
}

/** The one way out for all that is not a question. Returns whether the person was shown anything. */
export async function show(talk: Talk, notice: Notice, { isRetry, respond }: Showing): Promise<boolean> {
  const { state } = talk.host;
  const shownKey = `shown:${notice.id}`;
  if (notice.isInline && !respond && (await state.get(shownKey))) return false;

  if (notice.batch) await runBatch(talk, notice, notice.batch);
  const isAllowed =
    !(await isOptedOut(talk, notice.to.user)) &&
    (!notice.mayLoop || isRetry || (await passesGuard(talk, notice)));
  const isShown = isAllowed && (await draw(talk, notice, respond));
  // The person has the card, so a failure here costs no more than a second one.
  if (notice.isInline && respond) await state.set(shownKey, '1', { ttlMs: SHOWN_MS }).catch(() => {});
  if (notice.batch) await forgetBatch(talk, notice).catch(() => {});
  return isShown;
}

async function draw(talk: Talk, notice: Notice, respond: Showing['respond']): Promise<boolean> {
  if (notice.unlisted) return sendRest(talk, notice.unlisted);
  const { host, transport, can } = talk;
  const { user, place } = notice.to;
  const find = async (listed: Notice['open'] = []): Promise<Named[]> => {
    const found = await Promise.all(
      listed.map(async (each) => ({
        ...each,
        copy: await host.inbox.get(each.copyId).catch(noneIfDatabaseDown),
      })),
    );
    return found.flatMap(({ code, copy }) => (copy ? [{ code, copy }] : []));
  };
  const isSeveral = notice.kind === 'several';
  const [copy, open, closed] = await Promise.all([
    // A notice about several needs its digest only for the token.
    notice.copyId && (!isSeveral || can.token) ? host.inbox.get(notice.copyId, user) : null,
    find(notice.open),
    find(notice.closed),
  ]);
  const card = isSeveral
    ? await cardOfSeveral(talk, notice)
    : presentNotice(notice, { copy, open, closed }, can);
  if (!card) return false;
  const showsIn = async (thread: string): Promise<void> => {
    if (copy && !isSeveral) await Line.change(talk, { thread }, (line) => line.beginSend(copy));
  };
  await (respond
    ? respond(card)
    : transport.post(
        {
          address: user,
          place,
          copy,
          isFirst: false,
          files: [],
          showsIn,
        },
        card,
      ));
  return true;
}
