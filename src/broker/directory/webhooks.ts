import { randomBytes } from 'node:crypto';
import type { Endpoint } from '../../channel/index.js';
import type { Webhook, WebhookBody, WebhookWithSecret } from '../../protocol/directory.js';
import type { StoredWebhook } from '../../store/index.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';

const SEALED_AS = 'webhook';

function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

function parseUrl(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
}

function isUnder(url: URL, base: URL): boolean {
  // Some servers decode these before routing, which could lead out of the registered path.
  if (url.origin !== base.origin || /%2f|%5c|%2e|%25|\.\.;/i.test(url.pathname.slice(base.pathname.length)))
    return false;
  return url.pathname === base.pathname || url.pathname.startsWith(base.pathname.replace(/\/?$/, '/'));
}

/** The only URLs that the broker will post to: those that an admin has registered. */
export class Webhooks {
  constructor(private readonly core: Pick<Core, 'store' | 'keyring' | 'now'>) {}

  async put(name: string, body: WebhookBody): Promise<WebhookWithSecret> {
    if (!parseUrl(body.url))
      throw Refusal.at('url', 'url', 'Give an http or https URL, with no user name or password in it.');
    const earlier = await this.core.store.webhooks.get(name);
    return this.save({ secret: this.seal(newSecret()), ...earlier, name: earlier?.name ?? name, ...body });
  }

  async rotate(name: string, overlapMs: number): Promise<WebhookWithSecret> {
    const stored = await this.stored(name);
    const previous = { secret: stored.secret, until: this.core.now() + overlapMs };
    return this.save({ ...stored, secret: this.seal(newSecret()), previous });
  }

  async get(name: string): Promise<Webhook> {
    return withoutSecrets(await this.stored(name));
  }

  async list(): Promise<Webhook[]> {
    return (await this.core.store.webhooks.all()).map(withoutSecrets);
  }

  async delete(name: string): Promise<void> {
    if (!(await this.core.store.webhooks.delete(name))) throw Refusal.notFound('webhook', name);
  }

  async forQuestions(name: string): Promise<Endpoint | null> {
    const stored = await this.core.store.webhooks.get(name);
    return stored?.for === 'questions' ? this.endpointOf(stored, stored.url) : null;
  }

  /** The endpoint for a resume URL, signed by the registered webhook with the longest path above it. */
  async forResume(text: string): Promise<Endpoint | null> {
    const url = parseUrl(text);
    if (!url) return null;
    const [closest] = (await this.core.store.webhooks.all())
      .filter((stored) => stored.for === 'resumes' && isUnder(url, new URL(stored.url)))
      .sort((left, right) => new URL(right.url).pathname.length - new URL(left.url).pathname.length);
    return closest ? this.endpointOf(closest, url.href) : null;
  }

  private endpointOf({ name, secret, previous }: StoredWebhook, url: string): Endpoint {
    const sealed = previous && previous.until > this.core.now() ? [secret, previous.secret] : [secret];
    return { name, url, secrets: sealed.map((each) => this.unseal(each)) };
  }

  private async stored(name: string): Promise<StoredWebhook> {
    const stored = await this.core.store.webhooks.get(name);
    if (!stored) throw Refusal.notFound('webhook', name);
    return stored;
  }

  private async save(stored: StoredWebhook): Promise<WebhookWithSecret> {
    await this.core.store.webhooks.put(stored.name, stored);
    return { ...withoutSecrets(stored), secret: this.unseal(stored.secret) };
  }

  private seal(secret: string): string {
    return this.core.keyring.seal(secret, SEALED_AS);
  }

  private unseal(sealed: string): string {
    return String(this.core.keyring.unseal(sealed, SEALED_AS));
  }
}

function withoutSecrets({ name, url, for: purpose }: StoredWebhook): Webhook {
  return { name, url, for: purpose };
}
