import { finished } from 'node:stream/promises';
import express, { type Response, type Router } from 'express';
import { z } from 'zod';
import {
  type Act,
  type Card,
  type Copy,
  gistOf,
  type Inbox,
  type IncomingFile,
  isDigestId,
  message,
  type TransportHost,
  type Typed,
  translator,
} from '../../src/channel/index.js';
import type { Twilio } from '../twilio/client.js';
import type { Connect } from '../twilio/connect.js';
import { codeOf, meaningOf, OPTED_OUT } from '../twilio/faults.js';
import { formsOf, phoneNumberIn } from '../twilio/phone.js';
import { fieldsOf, signedForm } from '../twilio/webhooks.js';
import type { SmsConfig } from './config.js';
import { mediaIn } from './media.js';
import { keywordOf, seemingOf } from './not-answers.js';
import { joinParts } from './parts.js';
import { render } from './render.js';

const sid = z.string().min(1).max(100);

const textSchema = z.object({
  MessageSid: sid,
  From: z.string(),
  Body: z.string().default(''),
  NumMedia: z.coerce.number().default(0),
  OptOutType: z.string().default(''),
});
type Text = z.infer<typeof textSchema> & { files: IncomingFile[] };

const statusSchema = z.object({
  MessageSid: sid,
  MessageStatus: z.string(),
  To: z.string().default(''),
  ErrorCode: z.coerce.number().catch(0),
});

/** The two webhooks that Twilio calls. */
export function inboundRoutes(host: TransportHost, connect: Connect, config: SmsConfig): Router {
  const signed = signedForm('sms', host, connect);
  return express
    .Router()
    .post('/inbound', signed, async (req, res) => {
      const text = fieldsOf(textSchema, req, res);
      if (!text) return;
      const twilio = await connect();
      await receive(host, { ...text, files: mediaIn(req.body, config) }, (card) =>
        finished(answer(res, twilio, render(card, config.senderName))),
      );
      if (!res.headersSent) answer(res, twilio, null);
    })
    .post('/status', signed, async (req, res) => {
      const status = fieldsOf(statusSchema, req, res);
      if (!status) return;
      await reportStatus(host, status, req.query.copy);
      answer(res, await connect(), null);
    });
}

/** Answers a webhook, with a text for the sender or without. */
function answer(res: Response, { twiml }: Twilio, text: string | null): Response {
  const response = new twiml.MessagingResponse();
  if (text !== null) response.message(text);
  return res.type('text/xml').send(response.toString());
}

async function receive(
  host: TransportHost,
  text: Text,
  respond: (card: Card) => Promise<void>,
): Promise<void> {
  const { MessageSid: sid, Body: body } = text;
  const from = phoneNumberIn(text.From);
  if (!from) {
    // The shape shows what is wrong, and the id finds the message at Twilio.
    const sender = text.From.slice(0, 40).replace(/\d/g, 'N');
    host.log.warn(
      { channel: 'sms', sid, sender },
      'a text was ignored, since its sender is not a phone number',
    );
    return;
  }
  try {
    await host.emit({ from, messageId: sid, respond, ...(await actOf(host, from, text)) });
  } catch (error) {
    // Twilio does not try again unless it is set up to, so a person is told. A machine is not.
    if (keywordOf(text.OptOutType) || keywordOf(body) || seemingOf(body) === 'automatic') throw error;
    host.log.error({ error: String(error) }, 'sms reply not stored');
    const card = host.notStored();
    await respond({ ...card, text: translator(card)('sms.notStored') });
  }
}

async function actOf({ inbox, state, now }: TransportHost, from: string, text: Text): Promise<Act> {
  const { Body: body, OptOutType, NumMedia, files } = text;
  // Twilio may call any YES an opt-in. It is one only from a number that had opted out.
  const isYes = gistOf(body) === 'yes';
  if (isYes && (await Promise.all(formsOf(from).map((form) => inbox.isOptedOut(form)))).includes(true))
    return { kind: 'opt-in', say: message('sms.optedIn') };
  // What Twilio took it for covers an account's own keywords.
  const keyword = isYes ? null : (keywordOf(OptOutType) ?? keywordOf(body));
  // Twilio confirms only its exact words, and "Stop!" is not one.
  const isConfirmed = keywordOf(OptOutType) !== null || /^[a-z]+$/i.test(body.trim());
  if (keyword === 'stop') return { kind: 'opt-out', say: isConfirmed ? undefined : message('sms.optedOut') };
  if (keyword === 'start') return { kind: 'opt-in' };
  if (keyword === 'help') return { kind: 'aside', why: message('sms.help'), isAsked: true };
  const seems = seemingOf(body);
  if (NumMedia > 0)
    return { kind: 'aside', why: message('sms.picture'), enclosed: { files, text: body, seems } };
  const join: Typed['join'] = (line) => joinParts(state, `parts:${formsOf(from)[0]}`, line, body, now());
  return { kind: 'text', text: body, seems, join };
}

async function reportStatus(
  { inbox }: TransportHost,
  { MessageSid, MessageStatus, To, ErrorCode }: z.infer<typeof statusSchema>,
  copyId: unknown,
): Promise<void> {
  const isDelivered = ['delivered', 'read'].includes(MessageStatus);
  if (!isDelivered && !['failed', 'undelivered', 'canceled'].includes(MessageStatus)) return;
  // A callback that is set on the messaging service does not name the copy.
  const copy = typeof copyId === 'string' ? await inbox.get(copyId) : await findSent(inbox, To, MessageSid);
  if (!copy || (!isDigestId(copy.id) && (copy.status === 'failed' || copy.status === 'delivered'))) return;
  if (isDelivered) return inbox.report({ kind: 'delivered', copyId: copy.id });

  if (ErrorCode === OPTED_OUT) await inbox.report({ kind: 'opted-out', address: copy.to });
  const error = ErrorCode
    ? `${codeOf(ErrorCode)}: ${meaningOf(ErrorCode)}`
    : `${MessageStatus}: The text was not delivered.`;
  await inbox.report({ kind: 'failed', copyId: copy.id, error });
}

async function findSent(inbox: Inbox, to: string, sid: string): Promise<Copy | undefined> {
  const open = await Promise.all(formsOf(phoneNumberIn(to) ?? to).map((form) => inbox.listOpen(form)));
  return open.flat().find(({ ref }) => ref === sid);
}
