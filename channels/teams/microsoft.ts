// All that talks to Microsoft. It is loaded on first use, so a server without Teams does not pay for the SDK.

import { ConversationClient, PUBLIC } from '@microsoft/teams.api';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import { allowInsecureRequests, Configuration, clientCredentialsGrant } from 'openid-client';
import { z } from 'zod';
import {
  DeliveryError,
  isRetryableStatus,
  oneLine,
  retryAfterMsOf,
  shorten,
} from '../../src/channel/index.js';
import type { TeamsConfig } from './config.js';

const TIMEOUT_SECONDS = 10;
const TOKEN_MS = 600_000;
const SKEW_SECONDS = 300;

const CHECK_SETTINGS =
  'Check TEAMS_APP_ID, TEAMS_APP_SECRET and TEAMS_TENANT_ID, and that the secret has not expired.';
const NOT_INSTALLED = ['ForbiddenOperationException', 'BotNotInConversationRoster', 'MessageWritesBlocked'];

const refusedGrantSchema = z.object({
  status: z.int(),
  error: z.string(),
  error_description: z.string().catch(''),
});
const refusedCallSchema = z.object({
  response: z.object({
    status: z.int(),
    headers: z.object({ 'retry-after': z.string().optional() }),
    data: z.unknown(),
  }),
});

/** No error of a library gets past it, since those hold the request, and so the token. */
export class Microsoft {
  readonly keysUrl: URL;
  readonly keys: ReturnType<typeof createRemoteJWKSet>;
  private readonly tokens: LRUCache<string, string>;

  constructor(private readonly config: TeamsConfig) {
    const { loginUrl } = config;
    this.keysUrl = new URL(`${loginUrl ?? 'https://login.botframework.com'}/v1/.well-known/keys`);
    this.keys = createRemoteJWKSet(this.keysUrl);
    this.tokens = new LRUCache({
      max: 1,
      ttl: TOKEN_MS,
      fetchMethod: (scope) => this.grant(loginUrl ?? PUBLIC.loginEndpoint, scope),
    });
  }

  /**
   * Whether Microsoft signed this token, for this bot and this service address. Null if its keys cannot be
   * fetched. The SDK's own check is not used, since it takes that for a forgery.
   */
  async isGenuine(authorization: string, serviceUrl: string): Promise<boolean | null> {
    let hasKeys = true;
    const keyOf: JWTVerifyGetKey = (header) =>
      this.keys(header).catch((error: unknown) => {
        hasKeys = error instanceof errors.JWKSNoMatchingKey;
        throw error;
      });
    const bare = (url: unknown): string => String(url).replace(/\/$/, '').toLowerCase();
    try {
      const { payload } = await jwtVerify(authorization.replace(/^Bearer /, ''), keyOf, {
        algorithms: ['RS256'],
        issuer: PUBLIC.tokenIssuer,
        audience: this.config.appId,
        requiredClaims: ['exp'],
        clockTolerance: SKEW_SECONDS,
      });
      return bare(payload.serviceurl) === bare(serviceUrl);
    } catch {
      return hasKeys ? false : null;
    }
  }

  token(): Promise<string> {
    return this.tokens.forceFetch(PUBLIC.botScope);
  }

  async call<Result>(
    service: string,
    request: (api: ConversationClient) => Promise<Result>,
  ): Promise<Result> {
    const options = { token: await this.token(), timeout: TIMEOUT_SECONDS * 1000 };
    try {
      return await request(new ConversationClient(service.replace(/\/$/, ''), options));
    } catch (error) {
      const { response } = refusedCallSchema.safeParse(error).data ?? {};
      if (!response) throw unreachable('Teams');
      if (response.status === 401) this.tokens.clear();
      throw refusalOf(response);
    }
  }

  private async grant(login: string, scope: string): Promise<string> {
    const { appId, secret, tenantId } = this.config;
    const server = { issuer: login, token_endpoint: `${login}/${tenantId}/oauth2/v2.0/token` };
    const client = new Configuration(server, appId, secret);
    client.timeout = TIMEOUT_SECONDS;
    if (login.startsWith('http:')) allowInsecureRequests(client);
    try {
      return (await clientCredentialsGrant(client, { scope })).access_token;
    } catch (error) {
      const { data: refusal } = refusedGrantSchema.safeParse(error);
      if (!refusal) throw unreachable("Microsoft's sign-in service");
      const why = [refusal.error, ...(/AADSTS\d+/.exec(refusal.error_description) ?? [])].join(', ');
      throw new DeliveryError(`Microsoft refused the credentials (${why}). ${CHECK_SETTINGS}`, {
        code: 'teams_credentials',
        retryable: isRetryableStatus(refusal.status),
        mayRecover: true,
      });
    }
  }
}

function unreachable(who: string): DeliveryError {
  return new DeliveryError(`${who} could not be reached.`, { code: 'unreachable', retryable: true });
}

function refusalOf({ status, headers, data }: z.infer<typeof refusedCallSchema>['response']): DeliveryError {
  // Teams puts its reason in several places, one of them JSON inside a string.
  const said = JSON.stringify(data) ?? '';
  const retryable = isRetryableStatus(status) || status === 412;
  const isAbsent = status === 403 && NOT_INSTALLED.some((code) => said.includes(code));
  const why = isAbsent
    ? 'The Teams app is not installed for this person or channel, or has been blocked there.'
    : `Teams answered ${status}: ${shorten(oneLine(said), 200)} ${status === 401 ? CHECK_SETTINGS : ''}`;
  return new DeliveryError(why.trim(), {
    code: isAbsent ? 'not_installed' : `teams_${status}`,
    retryable,
    mayRecover: retryable || status === 401,
    retryAfterMs: retryAfterMsOf(headers['retry-after'], Date.now()),
  });
}
