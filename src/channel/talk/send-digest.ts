import type { Copy } from '../../model/copy.js';
import type { Card } from '../../present/card.js';
import { type Listed, presentClosedDigest, presentDigest } from '../../present/digest.js';
import { plainText } from '../../present/plain-text.js';
import type { SentDigest } from '../broker-host.js';
import { DeliveryError } from '../errors.js';
import { Line } from './line.js';
import { digestIdFor, findList, keepList, keepListedIn, listOf } from './lists.js';
import { resetGuard } from './loop-guard.js';
import { refuseOptedOut } from './send.js';
import { openCopies, type Talk, usesCodes } from './talk.js';
import { inTurn } from './turns.js';

/** Each of a digest's questions asks for a redraw as it closes, and one will do. */
const REDRAWN_MS = 86_400_000;

/** Posts several questions as one message, which lists as many as fit. What it shows is stored first, as a question's is. */
export async function sendDigest(talk: Talk, digest: Copy, copies: Copy[]): Promise<SentDigest> {
  const { transport, can, host } = talk;
  const { id, to: address } = digest;
  await refuseOptedOut(talk, address);
  const url = await host.notices.reviewLink(copies.map((copy) => copy.id));
  const cardOf = (listed: Listed[]): Card => presentDigest({ id, copies, listed, url }, digest, can);
  const fits = (card: Card): boolean => transport.fits?.(card) ?? plainText(card, can).length <= can.maxText;

  const listed: Listed[] = [];
  const isFirst = await Line.change(talk, { address }, async (line) => {
    for (const copy of copies) {
      if (!fits(cardOf([...listed, { copy, code: line.codeFor(copy) }]))) break;
      listed.push({ copy, code: await line.beginSend(copy, { isListed: true }) });
    }
    return usesCodes(talk) && line.takeFirst();
  });
  const list = { ...listOf(address, listed, copies), id };
  await Promise.all([
    keepList(talk, list),
    transport.editDigest && keepListedIn(talk, list),
    resetGuard(talk, address),
    host.countCode(),
  ]);

  const threads: string[] = [];
  const showsIn = async (thread: string): Promise<void> => void threads.push(thread);
  const to = { address, place: undefined, copy: can.token ? digest : null, isFirst, files: [], showsIn };
  const sent = await transport.post(to, cardOf(listed)).catch(async (error: unknown) => {
    await Line.change(talk, { address }, async (line) => {
      if (isFirst) line.undoFirst();
      if (error instanceof DeliveryError && !error.mayHaveArrived)
        for (const { copy } of listed) line.undoSend(copy);
    });
    throw error;
  });
  await keepList(talk, { ...list, isSent: true, ref: sent?.ref }, threads);
  return { ...sent, unlisted: list.unlisted };
}

/** For someone who has asked for what their digest had no room for. False if all of that has closed since. */
export async function sendRest(talk: Talk, copyIds: string[]): Promise<boolean> {
  const copies = await openCopies(talk, copyIds);
  if (!copies[0]) return false;
  const { notices } = talk.host;
  const { unlisted } = await sendDigest(talk, await notices.beginDigest(copies[0], copies), copies);
  await notices.noteListed(copies.map(({ id }) => id).filter((id) => !unlisted.includes(id)));
  return true;
}

/**
 * Takes a digest's boxes and buttons away once all that it lists have closed. Sooner, a new drawing could undo the
 * ticks that someone is making.
 */
export async function closeDigest(talk: Talk, copy: Copy): Promise<void> {
  const { transport, can, host } = talk;
  if (!transport.editDigest || !copy.closure) return;
  const digestId = await digestIdFor(talk, copy.id);
  const list = digestId ? await findList(talk, copy.to, digestId) : null;
  if (!list?.id || !list.ref) return;
  const { id, ref } = list;
  await inTurn(host.state, id, async () => {
    if (await host.state.get(`redrawn:${id}`)) return;
    const listed: Listed[] = [];
    for (const { code, copyId } of list.shown.toReversed()) {
      const each = await host.inbox.get(copyId);
      if (each && !each.closure) return;
      if (each) listed.unshift({ code, copy: each });
    }
    const copies = [...listed.map((each) => each.copy), ...(await openCopies(talk, list.unlisted))];
    const url = await host.notices.reviewLink(copies.map((each) => each.id));
    await transport.editDigest?.(ref, presentClosedDigest({ id, copies, listed, url }, copy, can));
    await host.state.set(`redrawn:${id}`, '1', { ttlMs: REDRAWN_MS });
  });
}
