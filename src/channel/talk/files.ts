import { type MessageValue, message } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import type { FileInfo } from '../../model/file.js';
import { fileFieldsOf, isRecord } from '../../model/request.js';
import { download } from '../download.js';
import type { ReplyContent } from '../inbox.js';
import type { Act, Enclosed, IncomingFile } from '../transport.js';
import type { Match } from './match.js';
import { type Talk, usesCodes } from './talk.js';

// Files that people send. Each is stored before the reply is handed over, and they are told of any that is not.

/** A reply that is ready for the broker, or why there is none. */
export type Prepared = ReplyContent | { kind: 'failed'; why: MessageValue };

class NotStored extends Error {
  constructor(readonly why: MessageValue) {
    super();
  }
}

export function enclosedIn(act: Act): Enclosed | undefined {
  return 'enclosed' in act && act.enclosed?.files.length ? act.enclosed : undefined;
}

export function takesFiles({ question }: Copy): boolean {
  return fileFieldsOf(question.request).length > 0;
}

/** What the match of their words means for the files. Null if no question that they may be for asks for one. */
export function matchOfFiles(talk: Talk, matched: Match): Match | null {
  if (matched.kind === 'ignored') return null;
  const found = matched.kind === 'list' ? [...matched.open, ...matched.closed] : [matched];
  if (!found.some(({ copy }) => takesFiles(copy))) return null;
  // A code alone shows its question again, but with a file it names it.
  if (matched.kind === 'show' && !matched.copy.closure)
    return { ...matched, kind: 'reply', text: '', isNamed: true };
  if (matched.kind !== 'list' || matched.open.length === 0) return matched;
  return { ...matched, why: message('file.whichQuestion', { by: usesCodes(talk) ? 'code' : 'reply' }) };
}

export function withEnclosed(
  talk: Talk,
  copy: Copy,
  { files, text, isOneOfMany }: Enclosed,
): Promise<Prepared> {
  const wholeForm = talk.can.forms !== 'steps';
  const takesSeveral = wholeForm && copy.question.request.type === 'form';
  return prepared(async () => {
    if (isOneOfMany || (files.length > 1 && !takesSeveral)) throw new NotStored(message('file.justOne'));
    const stored: FileInfo[] = [];
    for (const file of files) stored.push(await store(talk, copy, file));
    return { kind: 'text', text, files: stored, wholeForm };
  });
}

export function withFileValues(
  talk: Talk,
  copy: Copy,
  { value, comment, files = {} }: Extract<Act, { kind: 'value' }>,
): Promise<Prepared> {
  return prepared(async () => {
    let whole = value;
    for (const [id, file] of Object.entries(files)) {
      const stored = await store(talk, copy, file);
      whole = copy.question.request.type === 'form' && isRecord(whole) ? { ...whole, [id]: stored } : stored;
    }
    return { kind: 'value', value: whole, comment };
  });
}

function prepared(work: () => Promise<ReplyContent>): Promise<Prepared> {
  return work().catch((error: unknown) => {
    if (error instanceof NotStored) return { kind: 'failed', why: error.why };
    throw error;
  });
}

/** A failure is the person's to hear of. Left to the provider's retries, it would hold up other people's replies. */
async function store({ host }: Talk, { question, closure }: Copy, file: IncomingFile): Promise<FileInfo> {
  // The broker tells them how it ended.
  if (closure) throw new NotStored(message('file.notStored'));
  const read = async (maxBytes: number): Promise<Buffer> => {
    const found = (file.size ?? 0) > maxBytes ? null : await file.locate();
    const bytes = found && !Buffer.isBuffer(found) ? await download(found, maxBytes) : found;
    if (!bytes || bytes.length > maxBytes)
      throw new NotStored(message('file.tooLarge', { max: { bytes: maxBytes } }));
    return bytes;
  };
  return host.files.storeFor(question.id, { name: file.name, read }).catch((error: unknown) => {
    if (error instanceof NotStored) throw error;
    host.log.warn(
      { questionId: question.id, error: String(error) },
      'a file that was sent could not be stored',
    );
    throw new NotStored(message('file.notStored'));
  });
}
