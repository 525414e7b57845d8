import express, { type Express, type RequestHandler, type Response, type Router } from 'express';
import { isPossiblePhoneNumber } from 'libphonenumber-js';
import { z } from 'zod';
import { LONGEST_BODY, type Network, type TextMessage } from './network.js';

export interface Account {
  sid: string;
  token: string;
  number: string;
  serviceSid: string;
  type: 'Full' | 'Trial';
  /** The number's webhook for incoming messages. */
  smsUrl: string | null;
}

export type TwilioFault =
  | { kind: 'error'; status?: number; code?: number }
  | { kind: 'rate-limit'; retryAfterSeconds?: number }
  /** No answer for `ms` (default: until the caller gives up). With `sent`, the text has gone out all the same. */
  | { kind: 'hang'; ms?: number; sent?: boolean };

export interface Script {
  faultFor(message: { to: string; body: string }): TwilioFault | undefined;
  accepted(message: TextMessage): void;
}

const creationSchema = z.object({
  To: z.string().default(''),
  From: z.string().optional(),
  MessagingServiceSid: z.string().optional(),
  Body: z.string().default(''),
  StatusCallback: z.string().optional(),
});
type Creation = z.infer<typeof creationSchema>;

/** The few routes of Twilio's REST API that askwire calls. */
export function twilioApi(account: Account, network: Network, script: Script, calls: Router): Express {
  const root = `/2010-04-01/Accounts/${account.sid}`;
  const credentials = `Basic ${Buffer.from(`${account.sid}:${account.token}`).toString('base64')}`;
  return express()
    .get('/cdn/:id', ({ params }, res) => {
      const file = network.media.get(params.id);
      if (file) res.type(file.type).send(file.content);
      else res.sendStatus(403);
    })
    .use((req, res, next) =>
      req.headers.authorization === credentials ? next() : refuse(res, 401, 20003, 'Authenticate'),
    )
    .post(`${root}/Messages.json`, express.urlencoded(), createMessage(account, network, script))
    .use(root, calls)
    .get(
      `${root}/OutgoingCallerIds.json`,
      (_req, res) => void res.json({ outgoing_caller_ids: [], next_page_uri: null }),
    )
    .get(
      `${root}.json`,
      (_req, res) => void res.json({ sid: account.sid, status: 'active', type: account.type }),
    )
    .get(`${root}/Messages/:sid/Media/:id`, ({ params }, res) => res.redirect(307, `/cdn/${params.id}`))
    .get(`${root}/IncomingPhoneNumbers.json`, (req, res) => {
      const number = {
        phone_number: account.number,
        capabilities: { sms: true, voice: true },
        sms_url: account.smsUrl,
        sms_method: 'POST',
      };
      const isWanted = [undefined, account.number].some((each) => each === req.query.PhoneNumber);
      res.json({ incoming_phone_numbers: isWanted ? [number] : [], next_page_uri: null });
    })
    .get(`/v1/Services/${account.serviceSid}`, (_req, res) => {
      res.json({ sid: account.serviceSid, inbound_request_url: account.smsUrl, inbound_method: 'POST' });
    })
    .use((_req, res) => refuse(res, 404, 20404, 'The requested resource was not found'));
}

function createMessage(account: Account, network: Network, script: Script): RequestHandler {
  return (req, res) => {
    const parsed = creationSchema.safeParse(req.body);
    if (!parsed.success) return refuse(res, 400, 20001, 'Invalid parameter');
    const { To: to, Body: body, StatusCallback } = parsed.data;
    const refusal = refusalOf(parsed.data, account, network);
    if (refusal) return refuse(res, 400, ...refusal);

    const fault = script.faultFor({ to, body });
    if (refusesFor(res, fault)) return;

    const from = account.number;
    const message = network.add({ origin: 'api', from, to, body, status: 'queued' }, StatusCallback);
    const answer = (): void => {
      const { sid, segments } = message;
      res.status(201).json({ sid, to, from, body, status: 'queued', num_segments: String(segments) });
    };
    if (fault?.kind === 'hang') hang(res, fault.ms, answer);
    else answer();
    script.accepted(message);
  };
}

function refusalOf(
  { To, From, MessagingServiceSid, Body }: Creation,
  account: Account,
  network: Network,
): [code: number, message: string] | null {
  if (!isPhoneNumber(To)) return [21211, `Invalid 'To' Phone Number: ${To}`];
  if (!From && !MessagingServiceSid) return [21603, "A 'From' or 'MessagingServiceSid' is required"];
  if (From && From !== account.number) return [21606, `The 'From' number ${From} is not this account's`];
  if (MessagingServiceSid && MessagingServiceSid !== account.serviceSid)
    return [21701, 'The Messaging Service does not exist'];
  if (Body === '') return [21602, 'Message body is required'];
  if (account.type === 'Trial') return [572006, 'Trial accounts can only use predefined SMS templates'];
  if (Body.length > LONGEST_BODY) return [21617, 'The message body exceeds the 1600 character limit'];
  if (network.optedOut.has(To)) return [21610, 'Attempt to send to unsubscribed recipient'];
  return null;
}

export function isPhoneNumber(text: string): boolean {
  return /^\+\d+$/.test(text) && isPossiblePhoneNumber(text);
}

/** Plays a fault that keeps a request from taking effect. False if there is none such. */
export function refusesFor(res: Response, fault: TwilioFault | undefined): boolean {
  if (!fault || (fault.kind === 'hang' && fault.sent)) return false;
  if (fault.kind === 'hang') hang(res, fault.ms, () => res.destroy());
  else if (fault.kind === 'error') refuse(res, fault.status ?? 500, fault.code ?? 20500, 'Request failed');
  else refuse(res.set('Retry-After', String(fault.retryAfterSeconds ?? 1)), 429, 20429, 'Too Many Requests');
  return true;
}

function hang(res: Response, milliseconds: number | undefined, then: () => void): void {
  if (milliseconds === undefined) return;
  const timer = setTimeout(then, milliseconds);
  res.on('close', () => clearTimeout(timer));
}

export function refuse(res: Response, status: number, code: number, message: string): void {
  res.status(status).json({ code, message, more_info: `https://www.twilio.com/docs/errors/${code}`, status });
}
