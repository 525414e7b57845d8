import type { ReplyContent } from '../../channel/index.js';
import { type FileInfo, fileIdIn, fileSchema, isFile } from '../../model/file.js';
import { fieldsOf, type InputRequest, isRecord, own, sortedJson, type Value } from '../../model/request.js';
import type { Asked, QuestionRecord } from '../../store/record.js';
import { FileStore, type StoredFile } from '../../store/sql/files.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';

// A question takes up a file in the database before Redis hears of it, so Redis never names one that is gone.

/** How long a file is kept that no question needs. */
export const UNUSED_MS = 86_400_000;
const SWEPT_AT_ONCE = 100;

export function fileStoreOf({ database }: Pick<Core, 'database'>, field = ''): FileStore {
  if (database) return new FileStore(database);
  throw Refusal.at(field, 'database', 'Files need a database. Set ASKWIRE_DATABASE_URL on the server.');
}

export function infoOf(file: StoredFile): FileInfo {
  return fileSchema.parse(file);
}

/** It was stored under this name, or a question that this name asked has it. */
export function belongsTo({ owner, uses }: StoredFile, name: string): boolean {
  return owner === name || uses.some((use) => use.owner === name);
}

export function filesIn(request: InputRequest, value: Value | undefined): FileInfo[] {
  return fieldsOf(request).flatMap((field) => {
    const given = field === request ? value : isRecord(value) && own<unknown>(value, field.id);
    return field.type === 'file' && isFile(given) ? given : [];
  });
}

/** Those that the asker gave as values: known in a form, or for a timeout. */
function givenIn({ request, timeout }: Pick<Asked, 'request' | 'timeout'>): FileInfo[] {
  return [request.type === 'form' ? request.values : undefined, timeout?.value].flatMap((value) =>
    filesIn(request, value),
  );
}

function asksForFile({ request }: Pick<Asked, 'request'>): boolean {
  return fieldsOf(request).some(({ type }) => type === 'file');
}

/** The files behind an asking's `attachments`. */
export async function attachmentsOf(
  core: Core,
  owner: string,
  ids: string[] = [],
): Promise<FileInfo[] | undefined> {
  if (ids.length === 0) return undefined;
  const store = fileStoreOf(core, 'attachments');
  const stored = await store.get(ids.map((id) => fileIdIn(id) ?? ''));
  return [...new Set(ids)].map((id) => {
    const file = stored.find((each) => each.id === id && belongsTo(each, owner));
    if (file) return infoOf(file);
    throw unknownFile(`attachments.${ids.indexOf(id)}`, id);
  });
}

function unknownFile(field: string, id: string): Refusal {
  const message = `This key has no file ${JSON.stringify(id.slice(0, 60))}. Give one that POST /api/files returned. An unused file is kept for a day.`;
  return Refusal.at(field, 'unknown_file', message);
}

/** Keeps the files of a question that is about to be stored. Returns whether it has any. */
export async function takeUpFiles(core: Core, { id, asked }: QuestionRecord): Promise<boolean> {
  if (!asked.attachments && !asksForFile(asked)) return false;
  const store = fileStoreOf(core, 'request');
  for (const given of givenIn(asked)) {
    const [file] = await store.get([fileIdIn(given) ?? '']);
    if (!file || !belongsTo(file, asked.owner) || sortedJson(infoOf(file)) !== sortedJson(given))
      throw unknownFile('request', given.id);
  }
  const ids = [...(asked.attachments ?? []), ...givenIn(asked)].map((file) => file.id);
  if (ids.length === 0) return false;
  const kept = await store.use(ids, { question: id, owner: asked.owner }, core.now() + UNUSED_MS);
  const gone = ids.find((each) => !kept.includes(each));
  if (gone) throw unknownFile('attachments', gone);
  return true;
}

/**
 * The stored files that a reply names, for `Responder.files`: those that were sent for this question, or that belong
 * to the key which answers. A reply that names none costs nothing.
 */
export async function filesOfReply(
  core: Core,
  question: string,
  content: ReplyContent,
  key?: string,
): Promise<FileInfo[]> {
  const ids = valuesIn(content)
    .flatMap((value) => fileIdIn(value) ?? [])
    .slice(0, SWEPT_AT_ONCE);
  const record = core.database && ids.length > 0 ? await core.store.questions.get(question) : null;
  if (!record || record.progress.settlement || !asksForFile(record.asked)) return [];
  const store = fileStoreOf(core);
  const files = (await store.get(ids)).filter(
    (file) =>
      file.uses.some((use) => use.question === question) || (key !== undefined && belongsTo(file, key)),
  );
  if (files.length === 0) return [];
  const use = { question, owner: record.asked.owner };
  const kept = await store.use(
    files.map(({ id }) => id),
    use,
    core.now() + UNUSED_MS,
  );
  return files.filter(({ id }) => kept.includes(id)).map(infoOf);
}

function valuesIn(content: ReplyContent): unknown[] {
  if (content.kind === 'text') return content.files ?? [];
  const value = content.kind === 'value' ? content.value : content.kind === 'draft' ? content.values : null;
  return [value, ...(isRecord(value) ? Object.values(value) : [])];
}

/** Deletes the files of a question that is about to be erased, unless another has them too. */
export async function releaseFiles(core: Core, { id, asked }: QuestionRecord): Promise<void> {
  if (core.database && (asked.attachments || asksForFile(asked))) await fileStoreOf(core).release(id);
}

/** Deletes the files that have not been needed for a day. */
export async function sweepFiles(core: Core): Promise<void> {
  if (!core.database) return;
  // A question that a loss has reopened would not know its answer's file.
  await core.store.archive?.catchUp();
  const store = fileStoreOf(core);
  let due: StoredFile[] = [];
  do {
    due = await store.list(due.at(-1)?.id ?? '', SWEPT_AT_ONCE, core.now());
    for (const file of due) {
      const needs = await Promise.all(
        file.uses.map(async ({ question }) => needOf(await core.store.questions.get(question), file)),
      );
      const needless = file.uses
        .filter((_, index) => needs[index] === 'none')
        .map(({ question }) => question);
      await store.review(file, needless, needs.includes('draft') ? core.now() + UNUSED_MS : null);
    }
  } while (due.length === SWEPT_AT_ONCE);
}

function needOf(record: QuestionRecord | null, { id }: FileInfo): 'lasting' | 'draft' | 'none' {
  if (!record) return 'none';
  const { asked, progress } = record;
  const isAmong = (files: FileInfo[]): boolean => files.some((file) => file.id === id);
  const answer = filesIn(asked.request, progress.settlement?.answer?.value);
  if (isAmong([...(asked.attachments ?? []), ...givenIn(asked), ...answer])) return 'lasting';
  const drafts = progress.settlement ? [] : (progress.conversations ?? []);
  return isAmong(drafts.flatMap(({ draft }) => filesIn(asked.request, draft?.values))) ? 'draft' : 'none';
}
