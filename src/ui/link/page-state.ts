import { z } from 'zod';
import { linkViewSchema } from '../../protocol/questions.js';
import { formStateSchema } from '../form/state.js';
import { onwardSchema } from './onward.js';

/** The element that the answer page's script takes over. */
export const LIVE_PART_ID = 'question';

/** What the answer page hands to its script. */
export const pageStateSchema = z.object({
  liveUrl: z.string(),
  view: linkViewSchema,
  needsTick: z.boolean(),
  /** Names this person's input to this question in the browser's storage. It is no credential. */
  deviceKey: z.string(),
  form: formStateSchema,
  onward: onwardSchema,
});
export type PageState = z.infer<typeof pageStateSchema>;
