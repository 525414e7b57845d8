import type { Api, GrammyError } from 'grammy';
import { DeliveryError, type Download, isRetryableStatus } from '../../src/channel/index.js';
import type { TelegramConfig } from './config.js';

/** Longer than a poll is held. */
const TIMEOUT_SECONDS = 25;

const ADVICE: Record<number, string> = {
  400: 'If the chat is not found, its person must press Start in the bot, or the bot must join the group.',
  401: 'Check TELEGRAM_BOT_TOKEN.',
  403: 'The person must start or unblock the bot, or the bot must be let into the group.',
  409: 'Another program uses this bot. Stop it, or make askwire a bot of its own.',
};

/** Telegram answered, and said no. */
export class Refused extends DeliveryError {
  /** The new id of a group that has become a supergroup. */
  readonly movedTo: number | undefined;

  constructor({ error_code: status, parameters }: GrammyError, why: string) {
    super(`Telegram refused: ${why}. ${ADVICE[status] ?? ''}`.trim(), {
      code: `telegram_${status}`,
      retryable: isRetryableStatus(status),
      mayRecover: isRetryableStatus(status) || status === 401,
      retryAfterMs: parameters.retry_after && parameters.retry_after * 1000,
    });
    this.movedTo = parameters.migrate_to_chat_id;
  }
}

/** The one way to Telegram. No error of grammy's gets past it, since those can hold the token. */
export class Bot {
  readonly id: string;
  private name: string | undefined;

  constructor(private readonly config: TelegramConfig) {
    this.id = config.token.slice(0, config.token.indexOf(':'));
  }

  async call<Result>(request: (api: Api) => Promise<Result>): Promise<Result> {
    // A server without Telegram should not pay for loading it.
    const { Api, GrammyError } = await import('grammy');
    const { token, apiUrl } = this.config;
    try {
      return await request(new Api(token, { apiRoot: apiUrl, timeoutSeconds: TIMEOUT_SECONDS }));
    } catch (error) {
      if (error instanceof GrammyError)
        throw new Refused(error, String(error.description).replaceAll(token, '[token]'));
      throw new DeliveryError('Telegram could not be reached.', { code: 'unreachable', retryable: true });
    }
  }

  async username(): Promise<string> {
    this.name ??= (await this.call((api) => api.getMe())).username;
    return this.name;
  }

  async locate(fileId: string): Promise<Download> {
    const { token, apiUrl = 'https://api.telegram.org' } = this.config;
    const { file_path: path } = await this.call((api) => api.getFile(fileId));
    const folder = new URL(`${apiUrl}/file/bot${token}/`).href;
    return { url: folder + path, allows: ({ href }) => href.startsWith(folder) };
  }

  /** Names one message for good. Telegram counts messages for each bot and chat, and a server's bot can change. */
  refOf(chat: string | number, messageId: number): string {
    return `${this.id}:${chat}:${messageId}`;
  }

  /** Null for a message of an earlier bot. */
  messageAt(ref: string): { chat: string; id: number } | null {
    const [bot, chat, id] = ref.split(':');
    return bot === this.id && chat ? { chat, id: Number(id) } : null;
  }
}

export function isGroup(chat: string): boolean {
  return chat.startsWith('-');
}
