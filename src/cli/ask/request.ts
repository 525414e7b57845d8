import type { FieldType } from '../../model/request.js';
import type { AskedQuestion } from '../../protocol/questions.js';
import type { PostOptions } from '../../sdk/asker.js';
import { readLocalFile } from '../../sdk/local-file.js';
import { connect } from '../client.js';
import { type AskingOptions, askingOf, readInput } from '../options.js';
import type { JsonOption } from '../output.js';

export interface AskOptions extends AskingOptions, JsonOption {
  type?: FieldType;
  option?: string[];
  default?: string[];
  description?: string;
  min?: string;
  max?: string;
  pattern?: string;
  accept?: string;
  attach?: string[];
  optional?: boolean;
  secret?: boolean;
  request?: Record<string, unknown>;
  workflow?: string;
  values?: Record<string, unknown>;
  context?: string;
  contextFile?: string;
  urgent?: boolean;
  digest?: string;
  quorum?: number;
  requestedBy?: string;
  signIn?: boolean;
  handOver?: boolean;
  remember?: string;
  rememberFor?: string;
  metadata?: Record<string, unknown>;
  conversation?: boolean;
  replaces?: string;
  useDefault?: boolean;
  idempotencyKey?: string;
}

/** What is wrong with a mix of flags, each of which is valid alone. */
export function misuseOf(prompt: string | undefined, options: AskOptions): string | null {
  const { request, workflow, values, useDefault, timeout, option, type } = options;
  if ([prompt, request, workflow].filter((part) => part !== undefined).length !== 1)
    return 'give one of a prompt, --request or --workflow';
  if (values && !workflow) return '--values needs --workflow';
  if (useDefault && !timeout) return '--use-default needs --timeout';
  if (options.accept && type !== 'file') return '--accept needs --type file';
  if (option && type && !/select|text|slider/.test(type)) return `a ${type} takes no --option`;
  if ((options.default?.length ?? 0) > 1 && type !== 'multiselect')
    return 'only a multiselect takes several defaults';
  if (!type && (options.min ?? options.max ?? options.pattern) !== undefined && !options.secret)
    return '--min, --max and --pattern need --type';
  return null;
}

export async function post(prompt: string | undefined, options: AskOptions): Promise<AskedQuestion> {
  const { timeout, ...asking } = askingOf(options);
  const { context, contextFile, quorum, idempotencyKey, useDefault, workflow, values, request } = options;
  const all: PostOptions = {
    ...asking,
    timeout: timeout && { ...timeout, use: useDefault ? 'default' : undefined },
    context: contextFile === undefined ? context : readInput(contextFile),
    attachments: options.attach && (await Promise.all(options.attach.map((path) => readLocalFile(path)))),
    urgent: options.urgent,
    digest: options.digest,
    quorum,
    requestedBy: options.requestedBy,
    signIn: options.signIn,
    handOver: options.handOver,
    remember:
      (options.remember ?? options.rememberFor) === undefined
        ? undefined
        : { scope: options.remember ?? '', for: options.rememberFor },
    metadata: options.metadata,
    conversation: options.conversation,
    replaces: options.replaces,
    idempotencyKey,
  };
  const askwire = connect('agent');
  return workflow === undefined
    ? askwire.post(request ?? requestOf(prompt, options), all)
    : askwire.workflows.start(workflow, values, all);
}

function requestOf(prompt: string | undefined, options: AskOptions): Record<string, unknown> {
  const { option, description, min, max, pattern, optional, secret } = options;
  const type = options.type ?? (option ? 'select' : secret ? 'text' : 'confirm');
  const isText = type.startsWith('text');
  const bounds = isText
    ? { minLength: min && Number(min), maxLength: max && Number(max) }
    : type === 'file'
      ? { accept: options.accept, maxBytes: max && Number(max) }
      : { min, max };
  return {
    type,
    prompt,
    description,
    secret,
    [isText ? 'suggestions' : 'options']: option,
    defaultValue: type === 'multiselect' ? options.default : singleDefault(type, options.default?.[0]),
    validation: { ...bounds, pattern, required: optional ? false : undefined },
  };
}

function singleDefault(type: FieldType, text: string | undefined): unknown {
  return type === 'confirm' && text && /^(?:yes|no|true|false)$/i.test(text) ? /^[yt]/i.test(text) : text;
}
