import { z } from 'zod';

// The parts of Adaptive Cards 1.5 that askwire draws. Anything else is refused.

const text = z.string().refine((each) => !/\p{Cs}/u.test(each), 'A string is not valid Unicode.');
const filled = text.min(1);
const openUrlSchema = z.strictObject({
  type: z.literal('Action.OpenUrl'),
  title: filled.optional(),
  url: z.url({ protocol: /^https?$/ }),
});
export const executeSchema = z.strictObject({
  type: z.literal('Action.Execute'),
  title: filled,
  verb: filled,
  data: z.record(z.string(), z.string()),
  style: z.enum(['positive', 'destructive']).optional(),
});
export type Execute = z.infer<typeof executeSchema>;

const runSchema = z.strictObject({
  type: z.literal('TextRun'),
  text: filled,
  weight: z.literal('Bolder').optional(),
  size: z.enum(['Small', 'Medium']).optional(),
  color: z.enum(['Accent', 'Attention']).optional(),
  fontType: z.literal('Monospace').optional(),
  isSubtle: z.boolean().optional(),
  selectAction: openUrlSchema.optional(),
});
export type Run = z.infer<typeof runSchema>;
const richTextSchema = z.strictObject({
  type: z.literal('RichTextBlock'),
  inlines: z.array(runSchema),
  spacing: z.enum(['None', 'Small']),
});

const input = { id: filled, label: filled, value: z.string().optional(), placeholder: text.optional() };
const inputSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('Input.Text'), ...input, isMultiline: z.boolean().optional() }),
  z.strictObject({ type: z.literal('Input.Date'), ...input }),
  z.strictObject({
    type: z.literal('Input.Toggle'),
    id: filled,
    title: filled,
    value: z.string().optional(),
  }),
  z.strictObject({
    type: z.literal('Input.ChoiceSet'),
    ...input,
    choices: z.array(z.strictObject({ title: filled, value: z.string().regex(/^[^,]+$/) })).min(1),
    isMultiSelect: z.boolean(),
    style: z.enum(['compact', 'expanded']),
    wrap: z.boolean(),
  }),
]);
export type Input = z.infer<typeof inputSchema>;

export type CardAction =
  | Execute
  | z.infer<typeof openUrlSchema>
  | { type: 'Action.ShowCard'; title: string; card: { type: 'AdaptiveCard'; body: Element[] } };
export type Element =
  | Input
  | z.infer<typeof richTextSchema>
  | { type: 'Container'; items: Element[]; style?: 'emphasis'; separator?: boolean }
  | { type: 'ActionSet'; actions: CardAction[] };

const bodySchema: z.ZodType<Element[]> = z.lazy(() => z.array(elementSchema).min(1));
const showCardSchema = z.strictObject({
  type: z.literal('Action.ShowCard'),
  title: filled,
  card: z.strictObject({ type: z.literal('AdaptiveCard'), body: bodySchema }),
});
const elementSchema = z.discriminatedUnion('type', [
  richTextSchema,
  inputSchema,
  z.strictObject({
    type: z.literal('Container'),
    items: bodySchema,
    style: z.literal('emphasis').optional(),
    separator: z.boolean().optional(),
  }),
  z.strictObject({
    type: z.literal('ActionSet'),
    actions: z
      .array(z.discriminatedUnion('type', [executeSchema, openUrlSchema, showCardSchema]))
      .min(1)
      .max(6),
  }),
]);

export const cardSchema = z
  .strictObject({
    type: z.literal('AdaptiveCard'),
    version: z.literal('1.5'),
    msteams: z.strictObject({ width: z.literal('full') }).optional(),
    body: bodySchema,
  })
  .refine(({ body }) => {
    const ids = inputsOf(body).map(({ id }) => id);
    return new Set(ids).size === ids.length;
  }, 'Two inputs have the same id.');
export type AdaptiveCard = z.infer<typeof cardSchema>;

/** Every element and action, in reading order, with what is folded away. */
export function partsOf(body: (Element | CardAction)[]): (Element | CardAction)[] {
  return body.flatMap((part) => {
    if (part.type === 'Container') return partsOf(part.items);
    if (part.type === 'ActionSet') return partsOf(part.actions);
    return part.type === 'Action.ShowCard' ? [part, ...partsOf(part.card.body)] : [part];
  });
}

export function inputsOf(body: Element[]): Input[] {
  return partsOf(body).filter((part) => 'id' in part);
}

/** As a person reads it, with the links' addresses. */
export function wordsOf({ body }: AdaptiveCard): string {
  const words = partsOf(body).flatMap((part) => {
    if (part.type === 'RichTextBlock')
      return part.inlines.flatMap((run) => [run.text, run.selectAction?.url]);
    if ('label' in part)
      return [part.label, ...('choices' in part ? part.choices.map(({ title }) => title) : [])];
    return ['title' in part && part.title, 'url' in part && part.url];
  });
  return words.filter(Boolean).join('\n');
}
