import type { SendMailOptions, Transporter } from 'nodemailer';
import { z } from 'zod';
import { DeliveryError, type Finding, oneLine, shorten } from '../../src/channel/index.js';
import { type MailServer, withoutCredentials } from './config.js';

const failureSchema = z
  .object({
    code: z.string().optional(),
    message: z.string().optional(),
    response: z.string().optional(),
    responseCode: z.number().optional(),
  })
  .catch({});

/** A pool of connections to the sending server, opened on first use. */
export class Smtp {
  private transport: Promise<Transporter> | undefined;

  constructor(private readonly server: MailServer) {}

  /** Tries once, and throws a `DeliveryError`. */
  async send(mail: SendMailOptions): Promise<void> {
    try {
      await (await this.open()).sendMail(mail);
    } catch (error) {
      throw this.deliveryError(error);
    }
  }

  async check(): Promise<Finding> {
    try {
      await (await this.open()).verify();
      return { ok: true, message: `The SMTP server at ${this.server.host} accepts the connection.` };
    } catch (error) {
      const { code, message } = this.deliveryError(error);
      const fix =
        code === 'smtp_login'
          ? 'Check the user and password in SMTP_URL. Many providers need an app password.'
          : 'Check the host and port in SMTP_URL: smtps:// is for port 465, and smtp:// for 587.';
      return { ok: false, message, fix };
    }
  }

  async close(): Promise<void> {
    (await this.transport)?.close();
  }

  private open(): Promise<Transporter> {
    this.transport ??= import('nodemailer').then(({ createTransport }) =>
      createTransport({
        url: this.server.url.href,
        requireTLS: this.server.requireTLS,
        pool: true,
        maxRequeues: 0,
        connectionTimeout: 10_000,
        greetingTimeout: 15_000,
        socketTimeout: 30_000,
        disableFileAccess: true,
        disableUrlAccess: true,
      }),
    );
    return this.transport;
  }

  private deliveryError(error: unknown): DeliveryError {
    const { code, message, response, responseCode } = failureSchema.parse(error);
    const retryable = responseCode === undefined || responseCode < 500;
    if (code === 'EAUTH')
      return new DeliveryError('The SMTP server refused the login.', { code: 'smtp_login', retryable });
    const said = shorten(oneLine(withoutCredentials(response ?? message ?? '', this.server)), 1000);
    if (responseCode !== undefined)
      return new DeliveryError(`The SMTP server answered: ${said}`, {
        code: `smtp_${responseCode}`,
        retryable,
      });
    return new DeliveryError(`The connection to the SMTP server failed: ${said}`, {
      code: code === 'ETIMEDOUT' ? 'timeout' : 'unreachable',
      retryable,
    });
  }
}
