import { createHash, hash, randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { maxBytesOf } from '../../model/check-field.js';
import { type Attachment, FILE_ID, type FileInfo, MAX_FILE_BYTES } from '../../model/file.js';
import { fileFieldsOf } from '../../model/request.js';
import type { QuestionRecord } from '../../store/record.js';
import type { Use } from '../../store/sql/files.js';
import { positionOfLink } from '../auth/link-numbers.js';
import { can, type Principal } from '../auth/principal.js';
import { readFor, requirePending } from '../change-question.js';
import { closureOf } from '../copy-view.js';
import type { Core, Rules } from '../core.js';
import { Refusal } from '../errors.js';
import { base32, QUESTION_ID } from '../ids.js';
import { nameOf, typeOf } from './describe.js';
import { belongsTo, fileStoreOf, filesIn, infoOf, sweepFiles, UNUSED_MS } from './uses.js';

/** So that nobody with a link can fill the database. It leaves a second try for each field of the longest form. */
const MOST_PER_QUESTION = 70;
/** In place of a copy's number, for those who may read the whole question. Their links reach the answer's files too. */
const WHOLE_QUESTION = 32 ** 3 - 1;

export interface Upload {
  name: string;
  /** Called only once the file may be stored. It throws at the first byte over the limit. */
  read(maxBytes: number): Promise<Buffer>;
}

export interface Download {
  file: FileInfo;
  parts: AsyncIterable<Buffer>;
}

/** Who may store a file, and who may have it. */
export class Files {
  constructor(private readonly core: Core) {}

  /** With the same key, name and content, it is the same file. */
  async store(caller: Principal, upload: Upload, key?: string): Promise<{ file: FileInfo; isNew: boolean }> {
    return this.keep(caller.name, upload, MAX_FILE_BYTES, [], key);
  }

  /** A file that may become the answer to this question. Storing it records nothing. */
  async storeFor(questionId: string, upload: Upload, linkNumber?: number): Promise<FileInfo> {
    const record = QUESTION_ID.test(questionId) ? await this.core.store.questions.get(questionId) : null;
    if (!record) throw Refusal.notFound('question', questionId);
    requirePending(record);
    if (linkNumber !== undefined && !isOpenAt(record, linkNumber))
      throw new Refusal('already_settled', 'This link takes no more replies.');
    const { request, owner } = record.asked;
    const limits = fileFieldsOf(request).map(maxBytesOf);
    if (limits.length === 0) throw Refusal.at('body', 'type', 'This question does not ask for a file.');
    if ((await fileStoreOf(this.core).countUses(questionId)) >= MOST_PER_QUESTION) {
      const message = `This question has ${MOST_PER_QUESTION} files, which is the limit. Those that are not used go after a day.`;
      throw Refusal.at('body', 'limit', message, 'limit_reached');
    }
    // The same file sent again, as by a provider's retry, is stored once.
    const uses = [{ question: questionId, owner }];
    return (await this.keep(owner, upload, Math.max(...limits), uses, questionId)).file;
  }

  async storeByLink(token: string, upload: Upload): Promise<FileInfo> {
    const ref = this.core.tokens.verify('link', token);
    if (!ref) throw Refusal.unknownLink();
    return this.storeFor(ref.questionId, upload, ref.copy);
  }

  async storeFromInbox(viewer: Principal, questionId: string, upload: Upload): Promise<FileInfo> {
    const record = await readFor(this.core, viewer, questionId);
    if (!can(viewer, 'reply', record) && !can(viewer, 'answer', record))
      throw new Refusal('forbidden', 'An auditor can change nothing.');
    return this.storeFor(questionId, upload);
  }

  async open(caller: Principal, id: string): Promise<Download> {
    const store = fileStoreOf(this.core);
    const [file] = FILE_ID.test(id) ? await store.get([id]) : [];
    if (!file || !belongsTo(file, caller.name)) throw Refusal.notFound('file', id);
    return { file: infoOf(file), parts: store.parts(file) };
  }

  /** `position` counts from 1. A forged token costs no call to Redis. */
  async openByLink(token: string, position: number): Promise<Download> {
    const ref = this.core.tokens.verify('file', token);
    const record = ref && (await this.core.store.questions.get(ref.questionId));
    const files = record && (ref.copy === WHOLE_QUESTION ? allFilesOf(record) : record.asked.attachments);
    const file = files?.[position - 1];
    const store = file && fileStoreOf(this.core);
    if (!file || !store || (await store.get([file.id])).length === 0) throw Refusal.unknownLink();
    return { file, parts: store.parts(file) };
  }

  async list(caller: Principal, questionId: string): Promise<Attachment[]> {
    return linkedFilesOf(await readFor(this.core, caller, questionId), caller, this.core);
  }

  /** For a channel that carries an attachment itself. */
  async read(file: FileInfo): Promise<Buffer> {
    const bytes = await buffer(fileStoreOf(this.core).parts(file));
    if (bytes.length < file.size) throw Refusal.notFound('file', file.id);
    return bytes;
  }

  sweep(): Promise<void> {
    return sweepFiles(this.core);
  }

  private async keep(
    owner: string,
    upload: Upload,
    maxBytes: number,
    uses: Use[],
    key?: string,
  ): Promise<{ file: FileInfo; isNew: boolean }> {
    const store = fileStoreOf(this.core);
    const bytes = await upload.read(maxBytes);
    if (bytes.length === 0)
      throw Refusal.at('body', 'required', 'The file is empty. Send its content as the body.');
    const type = await typeOf(bytes, upload.name);
    const name = await nameOf(this.core.tokens.scrub(upload.name), type);
    const sha256 = hash('sha256', bytes);
    const seed = key === undefined ? randomBytes(32) : JSON.stringify([owner, uses, key, name, sha256]);
    const id = `f_${base32(createHash('sha256').update(seed).digest(), 26)}`;
    const file = { id, name, type, size: bytes.length, sha256 };
    return {
      file,
      isNew: await store.put({ ...file, owner, uses, due: this.core.now() + UNUSED_MS }, bytes),
    };
  }
}

function isOpenAt(record: QuestionRecord, linkNumber: number): boolean {
  const { copies, recipients } = record.progress;
  const recipient = recipients[copies[positionOfLink(record.progress, linkNumber)]?.recipient ?? -1];
  return recipient !== undefined && !closureOf(record, recipient);
}

function allFilesOf({ asked, progress }: QuestionRecord): FileInfo[] {
  return [...(asked.attachments ?? []), ...filesIn(asked.request, progress.settlement?.answer?.value)];
}

/** The attachments with their links, and then the answer's files, unless the viewer is only a recipient. */
export function linkedFilesOf(record: QuestionRecord, viewer: Principal, { tokens }: Rules): Attachment[] {
  const questionId = record.id;
  return viewer.role === 'person'
    ? tokens.attachmentsOf({ questionId, copy: 0 }, record.asked.attachments ?? [])
    : tokens.attachmentsOf({ questionId, copy: WHOLE_QUESTION }, allFilesOf(record));
}
