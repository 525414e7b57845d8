import { z } from 'zod';
import { historyEntrySchema } from '../../protocol/questions.js';
import { linesOf } from '../../sdk/saved-text.js';
import { savedRowsSchema } from '../../store/archive/rows.js';
import { askedSchema, progressSchema, resumeResultSchema } from '../../store/record.js';
import { dumpedKeySchema } from '../../store/redis/dump.js';
import { setAside } from '../../store/unparsed.js';
import { savedFileSchema } from './saved-files.js';

// A backup is JSON Lines: a header, the questions, the other keys, the database's other rows, and a last line that counts them.

const headerSchema = z.object({
  kind: z.literal('askwire-backup'),
  at: z.iso.datetime(),
  meta: z.record(z.string(), z.string()),
});
export type BackupHeader = z.infer<typeof headerSchema>;

const questionSchema = z.object({
  kind: z.literal('question'),
  record: z.object({
    id: z.string(),
    asked: askedSchema.extend({ checkpoint: z.unknown().transform(setAside).optional() }),
    progress: progressSchema,
    resumed: resumeResultSchema.nullable(),
  }),
  history: z.array(historyEntrySchema),
});
export type BackedUpQuestion = z.infer<typeof questionSchema>;

const lineSchema = z.discriminatedUnion('kind', [
  headerSchema,
  questionSchema,
  savedFileSchema,
  z.object({ kind: z.literal('key'), dumped: dumpedKeySchema }),
  z.object({ kind: z.literal('rows'), saved: savedRowsSchema }),
  z.object({ kind: z.literal('end'), lines: z.number() }),
]);
export type BackupLine = z.infer<typeof lineSchema>;

/** Reads a backup, and throws at the first sign that it is damaged or cut short. Files and the database's rows are left out unless asked for, as a batch of them would fill the heap. */
export async function* readBackup(path: string, { withLarge = false } = {}): AsyncGenerator<BackupLine> {
  let count = 0;
  let isWhole = false;
  for await (const text of linesOf(path)) {
    if (text.trim() === '') continue;
    const line = parseLine(text);
    if (count === 0 && line?.kind !== 'askwire-backup')
      throw new Error(`${path} is not a backup made by \`askwire backup\`.`);
    if (!line || isWhole) throw new Error(`${path} is damaged at line ${count + 1}. Use another backup.`);
    isWhole = line.kind === 'end' && line.lines === count;
    count++;
    if (withLarge || (line.kind !== 'file' && line.kind !== 'rows')) yield line;
  }
  if (!isWhole) throw new Error(`${path} is cut short or has lines missing. Use another backup.`);
}

function parseLine(text: string): BackupLine | null {
  try {
    return lineSchema.parse(JSON.parse(text.trim()));
  } catch {
    return null;
  }
}
