import express, { type Request, type Router } from 'express';
import { z } from 'zod';
import { type TransportHost, translator } from '../../src/channel/index.js';
import type { Connect } from '../twilio/connect.js';
import { formsOf, phoneNumberIn } from '../twilio/phone.js';
import { fieldsOf, signedForm } from '../twilio/webhooks.js';
import { Call, type Miss, placeSchema, reportMissed, urlOf } from './call.js';
import { freeLine } from './line.js';
import { type Turn, twimlOf } from './twiml.js';

const callSchema = z.object({
  CallSid: z.string().min(1).max(100),
  To: z.string(),
  CallStatus: z.string().default(''),
  AnsweredBy: z.string().default(''),
  Digits: z.string().default(''),
});

/** Twilio's final statuses. `completed` says only that something picked up. */
const ENDINGS = new Map<string, Miss>([
  ['completed', 'hung_up'],
  ['canceled', 'hung_up'],
  ['busy', 'busy'],
  ['no-answer', 'no_answer'],
  ['failed', 'call_failed'],
]);

/** The two webhooks that Twilio calls. */
export function inboundRoutes(host: TransportHost, connect: Connect): Router {
  const signed = signedForm('voice', host, connect);
  return express
    .Router()
    .post('/turn', signed, async (req, res) => {
      const fields = fieldsOf(callSchema, req, res);
      if (fields) res.type('text/xml').send(twimlOf(await connect(), await turnOf(host, req.query, fields)));
    })
    .post('/status', signed, async (req, res) => {
      const fields = fieldsOf(callSchema, req, res);
      if (!fields) return;
      const why = ENDINGS.get(fields.CallStatus);
      const copy = await host.inbox.get(String(req.query.copy));
      if (why && copy) {
        if (!copy.closure) await reportMissed(host, copy, why);
        await freeLine(host, copy);
      }
      res.status(204).end();
    });
}

async function turnOf(
  host: TransportHost,
  query: Request['query'],
  { CallSid, To, AnsweredBy, Digits }: z.infer<typeof callSchema>,
): Promise<Turn> {
  // The server's language, which needs no storage.
  const t = translator(host.notStored());
  const place = placeSchema.safeParse(query).data;
  try {
    const copy = place && (await host.inbox.get(place.copy));
    if (!copy) return { t, say: [t('notice.gone')] };
    if (!formsOf(copy.to).includes(phoneNumberIn(To) ?? '')) return { t, say: [t('notice.notAsked')] };
    return await new Call(host, copy, CallSid).next(place, Digits, /^(?:machine|fax)/.test(AnsweredBy));
  } catch (error) {
    host.log.error({ error: String(error) }, 'voice call broken off');
    // A confirmed choice stays in the URL, so another 1 can store it once the fault has passed.
    const mayRetry = place?.chosen && Digits === '1';
    const listen = mayRetry ? { say: [t('voice.confirm')], url: urlOf(host, 'turn', place) } : undefined;
    return { t, say: [t('voice.fault')], listen };
  }
}
