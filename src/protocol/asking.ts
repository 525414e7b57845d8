import { z } from 'zod';
import { MAX_ATTACHMENTS } from '../model/file.js';
import { LONGEST_SCOPE } from '../model/standing.js';
import {
  digestSchema,
  durationSchema,
  jobIdSchema,
  localeSchema,
  millisecondsOf,
  omissible,
  timezoneSchema,
} from './common.js';

const recipient = z.string().trim().min(1).max(400);
export const toSchema = z.union([recipient, z.array(recipient).max(100)], {
  error: 'Give an address such as "sms:+12025550123", a name, or a list of up to 100 of them.',
});
export const recipientsBodySchema = z.strictObject({ to: toSchema });

const queueNameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9_.-]{1,100}$/,
    'A queue name is 1 to 100 letters, digits, dots, hyphens or underscores.',
  );

/** Shows the right shape to someone who gave another. */
function writtenAs(example: string): { error(issue: z.core.$ZodRawIssue): string | undefined } {
  return { error: ({ code }) => (code === 'invalid_type' ? `Write it as ${example}.` : undefined) };
}

const resumeSchema = z
  .strictObject(
    { queue: omissible(queueNameSchema), url: omissible(z.string().max(2000)) },
    writtenAs('{"queue": NAME} or {"url": URL}'),
  )
  .refine(({ queue, url }) => (queue === undefined) !== (url === undefined), 'Give either "queue" or "url".');

const timeoutSchema = z
  .strictObject(
    {
      after: durationSchema,
      value: z.unknown().optional(),
      use: omissible(z.literal('default')),
    },
    writtenAs('{"after": "2h"}'),
  )
  .refine(
    ({ value, use }) => (value ?? null) === null || use === undefined,
    'Give "value" or "use", not both.',
  );

const remindSchema = z.strictObject(
  { every: durationSchema, times: omissible(z.int().min(0).max(50)) },
  writtenAs('{"every": "30m"}'),
);

const rememberSchema = z.strictObject(
  {
    scope: z
      .string()
      .max(LONGEST_SCOPE, `A scope holds at most ${LONGEST_SCOPE} characters. Ask without "remember".`)
      .regex(/\S/, 'Say what would be allowed, such as "deploy to staging".'),
    for: omissible(
      durationSchema.refine(
        (length) => millisecondsOf(length) <= millisecondsOf('30d'),
        'A standing approval lasts at most "30d".',
      ),
    ),
  },
  writtenAs('{"scope": "deploy to staging", "for": "8h"}'),
);

const STEP = '{"after": "30m", "to": "leads"}';
const escalateSchema = z
  .array(z.strictObject({ after: durationSchema, to: toSchema }, writtenAs(STEP)), writtenAs(`[${STEP}]`))
  .max(10);

/** What every way of asking takes. */
export const askingSchema = z.strictObject({
  jobId: jobIdSchema,
  agent: z.string().min(1).max(200).nullish(),
  to: omissible(toSchema),
  context: z.string().nullish(),
  attachments: omissible(
    z
      .array(z.string({ error: "Give a file's id." }), writtenAs('a list of ids from POST /api/files'))
      .max(MAX_ATTACHMENTS),
  ),
  resume: omissible(resumeSchema),
  checkpoint: z.unknown().optional(),
  metadata: z.unknown().optional(),
  locale: omissible(localeSchema),
  timezone: omissible(timezoneSchema),
  timeout: omissible(timeoutSchema),
  onUndeliverable: omissible(z.enum(['wait', 'expire'])),
  remind: omissible(remindSchema),
  escalate: omissible(escalateSchema),
  urgent: omissible(z.boolean()),
  digest: omissible(digestSchema),
  quorum: omissible(z.int().min(1).max(100)),
  requestedBy: omissible(recipient),
  signIn: omissible(z.boolean()),
  remember: omissible(rememberSchema),
  handOver: omissible(z.boolean()),
  conversation: omissible(z.boolean()),
  replaces: omissible(z.string().min(1).max(100)),
});
export type Asking = z.infer<typeof askingSchema>;

const objectSchema = z.record(z.string(), z.unknown(), { error: 'Expected an object.' });

/** `request` is checked by `parseRequest`, which reports in more useful terms than a schema can. */
export const askBodySchema = askingSchema.extend({ request: objectSchema });
export type AskBody = z.infer<typeof askBodySchema>;

export const messageBodySchema = askingSchema.extend({ text: z.string() });
export type MessageBody = z.infer<typeof messageBodySchema>;

export const startBodySchema = askingSchema.extend({ values: omissible(objectSchema) });
export type StartBody = z.infer<typeof startBodySchema>;
