import { z } from 'zod';

const momentSchema = z
  .string()
  // An unescaped + in a URL arrives as a space.
  .overwrite((text) => text.trim().replace(/ (?=\d\d:\d\d$)/, (space) => (text.includes('T') ? '+' : space)))
  .refine((text) => z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success, {
    error: 'Give a UTC date such as 2030-03-15, or a time such as 2030-03-15T09:00:00+01:00.',
  });

/** From `since` up to but not including `until`. A date stands for its start in UTC. */
export const periodSchema = z.object({ since: momentSchema.optional(), until: momentSchema.optional() });
export type PeriodQuery = z.infer<typeof periodSchema>;
