import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import type { SentFile } from '../file.js';
import { composeBounce, composeReply } from './compose.js';
import { type MailMessage, readMessage } from './message.js';

export type { MailMessage };

/** Refuse the mail with an SMTP code, or hold it without a word for `hangMs` and then refuse it with 451. */
export type MailFault = { code: number; message?: string } | { hangMs: number };

export interface MailStandIn {
  /** The settings that point the email channel here. */
  env: Record<string, string>;
  /** Says where replies and bounces go. */
  connect(brokerUrl: string): void;
  /** Oldest first. */
  messages: readonly MailMessage[];
  /** Calls the listener with each new or changed message, until the returned function is called. */
  onChange(listener: (message: MailMessage) => void): () => void;
  /** Replies as the recipient of the message with this `id`. Throws unless the broker takes the mail. */
  reply(id: string, text: string, files?: SentFile[]): Promise<void>;
  bounce(id: string): Promise<void>;
  /** `decide` is asked about each mail from now on. Null ends the faults. */
  setFaults(decide: ((to: string) => MailFault | null | undefined) | null): void;
  close(): Promise<void>;
}

const ADDRESS = 'ask@askwire.example';
const USER = 'askwire';
const MESSAGES_WITH_HTML = 500;
const LARGEST_MAIL = 25 * 1024 * 1024;

/** A real SMTP server on loopback, with the mailboxes of everyone it is asked to write to. */
export async function startMailStandIn({ largestMail = LARGEST_MAIL } = {}): Promise<MailStandIn> {
  const [password, inboundSecret] = [randomBytes(12).toString('hex'), randomBytes(24).toString('hex')];
  const messages: MailMessage[] = [];
  const listeners = new Set<(message: MailMessage) => void>();
  let decideFault: Parameters<MailStandIn['setFaults']>[0] = null;
  let brokerUrl: string | undefined;

  const announce = (message: MailMessage): void => {
    for (const listener of listeners) listener(message);
  };
  const accept = async (raw: Buffer, to: string): Promise<void> => {
    const read = await readMessage(raw, to);
    const message = { id: `mail-${messages.length + 1}`, ...read };
    messages.push(message);
    const old = messages[messages.length - 1 - MESSAGES_WITH_HTML];
    if (old) old.html = null;
    announce(message);
  };
  const find = (id: string): MailMessage => {
    const message = messages[Number(id.replace('mail-', '')) - 1];
    if (!message) throw new Error(`There is no mail with the id ${JSON.stringify(id)}.`);
    return message;
  };
  const post = async (raw: Buffer): Promise<void> => {
    if (!brokerUrl) throw new Error('Call connect() with the URL of the broker first.');
    const response = await fetch(`${brokerUrl}/channels/email/inbound`, {
      method: 'POST',
      headers: { authorization: `Bearer ${inboundSecret}`, 'content-type': 'message/rfc822' },
      body: new Uint8Array(raw),
    });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`The broker answered the mail with ${response.status}.`);
  };

  const { port, close } = await listen(password, largestMail, (to) => decideFault?.(to), accept);
  return {
    env: {
      SMTP_URL: `smtp://${USER}:${password}@127.0.0.1:${port}`,
      EMAIL_FROM: `askwire <${ADDRESS}>`,
      EMAIL_REPLY_TO: ADDRESS,
      EMAIL_INBOUND_SECRET: inboundSecret,
    },
    messages,
    close,
    connect(url) {
      brokerUrl = url.replace(/\/$/, '');
    },
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async reply(id, text, files) {
      const message = find(id);
      const at = new Date().toISOString();
      await post(await composeReply(message, text, files));
      message.replies.push({ at, text });
      announce(message);
    },
    async bounce(id) {
      const message = find(id);
      await post(composeBounce(message));
      message.bounced = true;
      announce(message);
    },
    setFaults(decide) {
      decideFault = decide;
    },
  };
}

async function listen(
  password: string,
  size: number,
  faultFor: (to: string) => MailFault | null | undefined,
  accept: (raw: Buffer, to: string) => Promise<void>,
): Promise<{ port: number; close(): Promise<void> }> {
  const refusal = (responseCode: number, message: string): Error =>
    Object.assign(new Error(message), { responseCode });
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    size,
    closeTimeout: 1,
    onAuth(auth, _session, done) {
      if (auth.username === USER && auth.password === password) done(null, { user: USER });
      else done(refusal(535, 'Wrong user or password'));
    },
    onRcptTo({ address }, _session, done) {
      const fault = faultFor(address);
      if (!fault) done();
      else if ('code' in fault) done(refusal(fault.code, fault.message ?? 'Refused'));
      else setTimeout(() => done(refusal(451, 'Timed out')), fault.hangMs).unref();
    },
    onData(stream, { envelope }, done) {
      buffer(stream)
        .then((raw) => {
          if (stream.sizeExceeded) throw refusal(552, 'Message too large');
          return Promise.all(envelope.rcptTo.map(({ address }) => accept(raw, address)));
        })
        .then(() => done(), done);
    },
  });
  // A client that is killed resets its connection, which is no fault of the server.
  server.on('error', () => {});
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const address = socket.address();
  return {
    port: typeof address === 'object' && address ? address.port : 0,
    close: () => new Promise((done) => server.close(done)),
  };
}
