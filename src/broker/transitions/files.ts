import type { ReplyContent } from '../../channel/index.js';
import { type FileInfo, fileIdIn } from '../../model/file.js';
import { fileFieldsOf, type InputRequest, isRecord } from '../../model/request.js';

/** Any value but a file would do. */
const UNKNOWN = 'an unknown file';

/** The reply with each file as it is stored, so that nobody can describe one falsely, or give one that is not theirs. */
export function withStoredFiles(
  request: InputRequest,
  content: ReplyContent,
  stored: FileInfo[] = [],
): ReplyContent {
  const find = (value: unknown): FileInfo | undefined => stored.find(({ id }) => id === fileIdIn(value));
  if (content.kind === 'text' && content.files)
    return { ...content, files: content.files.flatMap((file) => find(file) ?? []) };
  const ids = fileFieldsOf(request).map(({ id }) => id);
  if (ids.length === 0) return content;
  const file = (value: unknown): unknown => ((value ?? null) === null ? value : (find(value) ?? UNKNOWN));
  const form = (values: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(values).map(([id, value]) => [id, ids.includes(id) ? file(value) : value]),
    );
  if (content.kind === 'draft') return { ...content, values: form(content.values) };
  if (content.kind !== 'value') return content;
  const { value } = content;
  return { ...content, value: request.type !== 'form' ? file(value) : isRecord(value) ? form(value) : value };
}
