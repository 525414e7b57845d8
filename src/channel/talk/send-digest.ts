import type { Copy } from '../../model/copy.js';
import { digestIdOf } from '../../model/digest.js';
import type { Card } from '../../present/card.js';
import { type Listed, presentDigest } from '../../present/digest.js';
import { plainText } from '../../present/plain-text.js';
import type { Sent } from '../channel.js';
import { DeliveryError } from '../errors.js';
import { Line } from './line.js';
import { keepList, listOf } from './lists.js';
import { resetGuard } from './loop-guard.js';
import { refuseOptedOut } from './send.js';
import { openCopies, type Talk, usesCodes } from './talk.js';

/** Posts several questions as one message, which lists as many as fit. What it shows is stored first, as a question's is. */
export async function sendDigest(talk: Talk, digest: Copy, copies: Copy[]): Promise<Sent> {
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
  await Promise.all([keepList(talk, list), resetGuard(talk, address), host.countCode()]);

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
  return sent ?? {};
}

/** For someone who has asked for what their digest had no room for. False if all of that has closed since. */
export async function sendRest(talk: Talk, copyIds: string[]): Promise<boolean> {
  const copies = await openCopies(talk, copyIds);
  const digest = copies[0] && (await talk.host.inbox.get(digestIdOf(copies[0].id)));
  if (digest) await sendDigest(talk, digest, copies);
  return Boolean(digest);
}
