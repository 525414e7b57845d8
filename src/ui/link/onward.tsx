import type { VNode } from 'preact';
import { z } from 'zod';
import { useTranslator } from '../language.js';

export const onwardSchema = z
  .object({ nextUrl: z.string(), listUrl: z.string(), inboxUrl: z.string() })
  .partial();
export type Onward = z.infer<typeof onwardSchema>;

/** The ways on from a question that is done. */
export function OnwardLinks({ onward: { nextUrl, listUrl, inboxUrl } }: { onward: Onward }): VNode | null {
  const t = useTranslator();
  if (!listUrl && !inboxUrl) return null;
  return (
    <div class="actions">
      {nextUrl && (
        <a class="button primary" href={nextUrl}>
          {t('review.next')}
        </a>
      )}
      <a class="button" href={listUrl ?? inboxUrl}>
        {t(listUrl ? 'review.back' : 'review.nextInInbox')}
      </a>
    </div>
  );
}
