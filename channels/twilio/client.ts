import twilio from 'twilio';
import { retryAfterMsOf } from '../../src/channel/index.js';
import type { Account } from './account.js';
import { noAnswer, refusal } from './faults.js';

const TIMEOUT_MS = 15_000;

type Call<Body> = typeof twilio.RequestClient.prototype.request<Body>;

/** Throws a `DeliveryError` in place of the SDK's errors, which lose `Retry-After`. */
class HttpClient extends twilio.RequestClient {
  override async request<Body>(request: Parameters<Call<Body>>[0]): ReturnType<Call<Body>> {
    const response = await super.request<Body>(request).catch((error: unknown) => {
      throw noAnswer(error);
    });
    if (response.statusCode < 300) return response;
    const retryAfterMs = retryAfterMsOf(response.headers?.['retry-after'], Date.now());
    throw refusal(response.statusCode, response.body, retryAfterMs);
  }
}

/** Twilio's SDK, for one account. */
export class Twilio {
  readonly client: twilio.Twilio;
  readonly twiml = twilio.twiml;

  constructor(private readonly account: Account) {
    const httpClient = new HttpClient({ timeout: TIMEOUT_MS, autoRetry: false });
    this.client = twilio(account.accountSid, account.authToken, { httpClient });
    if (account.apiUrl) {
      this.client.api.baseUrl = account.apiUrl;
      this.client.messaging.baseUrl = account.apiUrl;
    }
  }

  isSigned(url: string, fields: Record<string, unknown>, signature: string): boolean {
    return twilio.validateRequest(this.account.authToken, signature, url, fields);
  }
}
