import { z } from 'zod';
import { isCalendarDate } from '../model/calendar.js';
import {
  digestSchema,
  durationSchema,
  localeSchema,
  nameSchema,
  omissible,
  timezoneSchema,
} from './common.js';
import { modeSchema } from './jobs.js';

const clockTime = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, {
  error: ({ input }) => `${JSON.stringify(input)} is not a time of day. Write it as "22:00".`,
});

const quietHoursSchema = z
  .strictObject(
    { start: clockTime, end: clockTime },
    { error: 'Write quiet hours as {"start": "22:00", "end": "07:00"}.' },
  )
  .refine(
    ({ start, end }) => start.padStart(5, '0') !== end.padStart(5, '0'),
    'Quiet hours need an end that differs from their start.',
  );
export type QuietHours = z.infer<typeof quietHoursSchema>;

const momentSchema = z.iso.datetime({
  offset: true,
  error: 'Write a time with its zone, such as "2030-03-15T00:00:00Z".',
});

const awaySchema = z.strictObject(
  { until: momentSchema, to: omissible(z.string().trim().min(1).max(400)) },
  { error: 'Write it as {"until": "2030-03-15T00:00:00Z", "to": "bob"}.' },
);

const rotaSchema = z.strictObject(
  {
    every: durationSchema,
    start: z
      .string()
      .refine(
        (time) =>
          /^.{10}T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/.test(time) && isCalendarDate(time.slice(0, 10)),
        'Write a local time with no zone, such as "2030-01-07T09:00".',
      ),
    timezone: timezoneSchema,
  },
  { error: 'Write it as {"every": "1w", "start": "2030-01-07T09:00", "timezone": "Europe/Berlin"}.' },
);

export const MAX_ADDRESSES = 10;

/** Someone as an identity provider knows them. */
export const accountSchema = z.object({ issuer: z.string(), subject: z.string() });
export type Account = z.infer<typeof accountSchema>;

export const personBodySchema = z.strictObject({
  /** In order of preference. A person with none is reached through links and their inbox. */
  addresses: z.array(z.string().trim().min(1).max(400)).max(MAX_ADDRESSES),
  timezone: omissible(timezoneSchema),
  locale: omissible(localeSchema),
  quietHours: omissible(quietHoursSchema),
  digest: omissible(digestSchema),
  away: omissible(awaySchema),
  mode: omissible(modeSchema),
  /** Whom they sign in as. Left out, it stays as it is, and null clears it. */
  subject: z.string().trim().min(1).max(255).nullish(),
  /** Of `subject`. The default is `OIDC_ISSUER`. */
  issuer: omissible(z.url().max(400)),
});
export type PersonBody = z.infer<typeof personBodySchema>;

export const personSchema = z.object({
  name: z.string(),
  addresses: z.array(z.string()),
  timezone: z.string().optional(),
  locale: z.string().optional(),
  quietHours: z.object({ start: z.string(), end: z.string() }).optional(),
  digest: z.string().optional(),
  away: z.object({ until: z.string(), to: z.string().optional() }).optional(),
  mode: modeSchema.optional(),
  ...accountSchema.partial().shape,
});
export type Person = z.infer<typeof personSchema>;

export const removalQuerySchema = z.object({
  revoke: z.stringbool().default(false),
  erase: z.stringbool().default(false),
});

/** Whoever holds `url` reads and answers that person's questions. */
export const inboxLinkSchema = z.object({ name: z.string(), url: z.string() });
export type InboxLink = z.infer<typeof inboxLinkSchema>;

export const addressLinkBodySchema = z.strictObject({
  channel: z.string().trim().toLowerCase().min(1).max(32),
});
export const addressLinkSchema = z.object({
  name: z.string(),
  channel: z.string(),
  url: z.string(),
  expiresAt: z.string(),
});
export type AddressLink = z.infer<typeof addressLinkSchema>;

export const groupBodySchema = z.strictObject({
  /** People, groups or addresses. */
  members: z.array(z.string().trim().min(1).max(400)).min(1, 'A group needs at least one member.').max(100),
  /** The group stands for one member at a time, in order. */
  rotation: omissible(rotaSchema),
  /** Ignored, so that a group can be stored as it was read. */
  onDuty: omissible(z.string()),
});
export type GroupBody = z.infer<typeof groupBodySchema>;

export const groupSchema = z.object({
  name: z.string(),
  members: z.array(z.string()),
  rotation: z.object({ every: z.string(), start: z.string(), timezone: z.string() }).optional(),
  onDuty: z.string().optional(),
});
export type Group = z.infer<typeof groupSchema>;

export const ROLES = ['agent', 'admin', 'auditor', 'embed'] as const;
export type Role = (typeof ROLES)[number];

export const keyBodySchema = z.strictObject({
  name: nameSchema,
  role: z.enum(ROLES),
  to: omissible(z.array(z.string().trim().min(1).max(400)).max(100)),
  expiresAt: omissible(momentSchema),
});
export type KeyBody = z.infer<typeof keyBodySchema>;

/** Who a key is. `to` is null where it may ask anyone. */
export const callerSchema = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  to: z.array(z.string()).nullable(),
  /** The server's `ASKWIRE_DEFAULT_TO`, if it has one and this key may ask anyone. */
  defaultTo: z.array(z.string()).optional(),
});
export type Caller = z.infer<typeof callerSchema>;

export const keySchema = callerSchema.omit({ defaultTo: true }).extend({
  id: z.string(),
  createdAt: z.string(),
  createdBy: z.string().optional(),
  expiresAt: z.string().optional(),
});
export type Key = z.infer<typeof keySchema>;

export const newKeySchema = keySchema.extend({ key: z.string() });
export type NewKey = z.infer<typeof newKeySchema>;

/** `overlap` is how long the old secret signs beside the new one. The default is 24 hours. */
export const rotationBodySchema = z.strictObject({ overlap: omissible(durationSchema) });
