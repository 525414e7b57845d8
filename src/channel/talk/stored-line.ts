import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { codeAt } from '../../reading/codes.js';

// A line as it is stored. It must open in every later release.

export const MAX_MISSED = 3;
const MAX_HEARD = 20;
/** The default hourly cap lets a number be given one code a minute. */
const MS_PER_CODE = 60_000;
/** Up to this many more are skipped at random, because one backup can be restored twice. */
const SKIP_SPREAD = 3000;

export const codedSchema = z.object({
  code: z.string(),
  copyId: z.string(),
  /** In a room: those who know that it has closed. */
  heardBy: z.array(z.string()).optional(),
});
export type Coded = z.infer<typeof codedSchema>;

const entrySchema = codedSchema.extend({
  /** Sends that the provider did not refuse outright. */
  tries: z.int(),
  /** It had been sent when the address opted out, which marks its delivery failed. */
  wasSent: z.boolean().optional(),
  /** A digest has shown its code. */
  isListed: z.literal(true).optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** A yes or no for a whole list, which waits to be confirmed. */
const offerSchema = z.object({
  id: z.string(),
  at: z.number(),
  value: z.boolean(),
  covered: z.array(z.object({ code: z.string(), copyId: z.string() })),
  rest: z.array(z.string()),
  said: z.string().optional(),
  digestId: z.string().optional(),
  /** The codes of the open confirms that it leaves out, since their list showed only a part of them. */
  cut: z.array(z.string()).optional(),
  locale: z.string(),
  timezone: z.string(),
  /** It took the place of a different one, to which a yes may be on its way. */
  isContested: z.boolean().optional(),
  /** A question has been shown here since. */
  isOvertaken: z.boolean().optional(),
});
export type Offer = z.infer<typeof offerSchema>;

export const storedSchema = z.object({
  /** How many codes have been used up. */
  issued: z.int().default(0),
  /** How many of those were passed over. */
  skipped: z.int().default(0),
  /** How much of the host's forgotten time those stand for. */
  forgottenMs: z.number().optional(),
  /** Since a restore, nobody has written here, and they may be looking at a forgotten question. */
  isAfterRestore: z.literal(true).optional(),
  /** A question has gone to this address. */
  isReached: z.literal(true).optional(),
  /** A digest has gone to this address, so people know codes here on any channel. */
  hasDigests: z.literal(true).optional(),
  offer: offerSchema.optional(),
  /** Questions that were open when last looked at. */
  entries: z.array(entrySchema).default([]),
  /** The last few that closed without the person's reply since they last wrote. */
  missed: z.array(codedSchema).default([]),
  lastClosed: codedSchema.optional(),
  wroteAt: z.number().default(0),
  /** In a room: who wrote then. */
  wroteBy: z.string().optional(),
  /** Digests of the replies that have just settled a question. */
  settlers: z.array(z.object({ digest: z.string(), at: z.number() })).default([]),
});
export type Stored = z.infer<typeof storedSchema>;

/** Takes in a line stored under another form of the address. Two open questions with one code each get a new one. */
export function absorb(stored: Stored, other: Stored): void {
  const added = other.entries.filter(({ copyId }) => !stored.entries.some((own) => own.copyId === copyId));
  const all = [...stored.entries, ...added];
  stored.issued = Math.max(stored.issued, other.issued);
  stored.skipped = Math.min(stored.skipped, other.skipped);
  stored.missed = [...stored.missed, ...other.missed].slice(-MAX_MISSED);
  stored.isAfterRestore ??= other.isAfterRestore;
  stored.entries = all.map((entry) =>
    all.some((each) => each !== entry && each.code === entry.code)
      ? { ...entry, code: codeAt(stored.issued++) }
      : entry,
  );
}

/** Passes over the codes that may have gone out in the time that the store has forgotten. */
export function skipCodes(stored: Stored, forgottenMs: number): void {
  const newlyMs = forgottenMs - (stored.forgottenMs ?? 0);
  if (newlyMs <= 0) return;
  const count = Math.ceil(newlyMs / MS_PER_CODE) + randomInt(SKIP_SPREAD);
  stored.issued += count;
  stored.skipped += count;
  stored.forgottenMs = forgottenMs;
  stored.isAfterRestore = true;
}

/** A closed question once this person knows of it. Only in a room can someone else still miss it. */
export function heardBy(closed: Coded, sender: string): Coded[] {
  return closed.heardBy
    ? [{ ...closed, heardBy: [...new Set([...closed.heardBy, sender])].slice(-MAX_HEARD) }]
    : [];
}
