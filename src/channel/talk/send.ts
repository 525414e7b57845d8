import type { Copy } from '../../model/copy.js';
import { type Code, presentCopy } from '../../present/question.js';
import type { Sent } from '../channel.js';
import { DeliveryError } from '../errors.js';
import type { CarriedFile } from '../transport.js';
import { Line, type Spot } from './line.js';
import { resetGuard } from './loop-guard.js';
import { formsOf, isOptedOut, type Talk, usesCodes } from './talk.js';

/** Posts a question. Where it shows is stored first, since a reply can beat the post's own result. */
export async function sendQuestion(talk: Talk, copy: Copy): Promise<Sent> {
  const { transport, can, host } = talk;
  await refuseOptedOut(talk, copy.to);
  const noted: Spot[] = [];
  const note = (spot: Spot): Promise<Code & { isFirst: boolean }> =>
    Line.change(talk, spot, async (line) => {
      const code = await line.beginSend(copy);
      noted.push(spot);
      return { code, isNeeded: line.needsCode(code), isFirst: usesCodes(talk) && line.takeFirst() };
    });
  // In a room with buttons, only what is written under a question can be for it.
  const isOnLine = usesCodes(talk) || (!can.token && !copy.shared);
  const code = isOnLine ? await note({ address: copy.to }) : undefined;
  await Promise.all([isOnLine && resetGuard(talk, copy.to), usesCodes(talk) && host.countCode()]);
  const isFirst = code?.isFirst ?? false;
  try {
    const showsIn = async (thread: string): Promise<void> => void (await note({ thread }));
    const card = presentCopy(copy, can, usesCodes(talk) ? code : undefined);
    const to = {
      address: copy.to,
      place: undefined,
      copy,
      isFirst,
      files: filesToCarry(talk, copy),
      showsIn,
    };
    return (await transport.post(to, card)) ?? {};
  } catch (error) {
    if (error instanceof DeliveryError && !error.mayHaveArrived)
      for (const spot of noted) await Line.change(talk, spot, async (line) => line.undoSend(copy));
    if (isFirst) await Line.change(talk, { address: copy.to }, async (line) => line.undoFirst());
    throw error;
  }
}

/** The broker has looked for an opt-out only under the form that was asked. */
export async function refuseOptedOut(talk: Talk, address: string): Promise<void> {
  if (formsOf(talk, address).length > 1 && (await isOptedOut(talk, address))) {
    await talk.host.inbox.report({ kind: 'opted-out', address });
    throw new DeliveryError('This address has opted out of messages.', {
      code: 'opted_out',
      retryable: false,
    });
  }
}

function filesToCarry({ can, host }: Talk, { question, occasion }: Copy): CarriedFile[] {
  let room = occasion === 'reminder' ? 0 : (can.files?.maxBytes ?? 0);
  return (question.attachments ?? []).flatMap((file) => {
    if (file.size > room) return [];
    room -= file.size;
    return [{ ...file, read: () => host.files.read(file) }];
  });
}
