import { z } from 'zod';
import type { FormInput } from '../sdk/index.js';
import { tidyArguments } from '../sdk/tool-arguments.js';
import { type Arguments, argumentsSchema, codeBlock } from './arguments.js';
import { askPerson, Denial, type Step } from './asking.js';
import { inFolder } from './show-call.js';

const OTHER = 'Other';

const questionSchema = z.object({
  question: z.string(),
  options: z.array(
    z.preprocess(
      tidyArguments,
      z.object({ label: z.string(), description: z.string().optional(), preview: z.string().optional() }),
    ),
  ),
  multiSelect: z.boolean().optional(),
});
type Question = z.infer<typeof questionSchema>;

const inputSchema = z.object({
  questions: z
    .array(z.preprocess(tidyArguments, questionSchema))
    .min(1)
    .refine(
      (questions) => new Set(questions.map(({ question }) => question)).size === questions.length,
      'Two questions have the same text, so their answers could not be told apart.',
    ),
});

/** Asks Claude's questions as one form. Returns the tool's input, with no answers but the person's. */
export async function askUserQuestion(step: Step, input: Arguments, folder?: string): Promise<Arguments> {
  const parsed = inputSchema.safeParse(tidyArguments(input));
  if (!parsed.success) throw new Denial(z.prettifyError(parsed.error));
  const { questions } = parsed.data;
  const count = questions.length === 1 ? 'a question' : `${questions.length} questions`;
  const prompt = `Claude has ${count}${inFolder(folder)}`;
  const form = { type: 'form', prompt, fields: questions.flatMap(fieldsOf) } as const;
  const { value } = await askPerson(step, form, previewsOf(questions));
  const values = argumentsSchema.parse(value);
  const answers = questions.map(({ question }, index) => {
    const id = idOf(index);
    const chosen = [values[id]].flat().map((label) => (label === OTHER ? values[`${id}-other`] : label));
    return [question, chosen.join(', ')];
  });
  const asked = Array.isArray(input.questions) ? input.questions : questions;
  return { questions: asked, answers: Object.fromEntries(answers) };
}

function fieldsOf({ question, options, multiSelect }: Question, index: number): FormInput['fields'] {
  const id = idOf(index);
  const offered = options
    .filter(({ label }) => label.trim().toLowerCase() !== OTHER.toLowerCase())
    .map(({ label, description }) => ({ value: label, description }));
  return [
    { id, type: multiSelect ? 'multiselect' : 'select', prompt: question, options: [...offered, OTHER] },
    {
      id: `${id}-other`,
      type: 'text',
      prompt: `Your own answer: ${question}`,
      when: { field: id, equals: OTHER },
    },
  ];
}

function previewsOf(questions: Question[]): string {
  return questions
    .flatMap(({ options }) => options)
    .flatMap(({ label, preview }) => (preview ? [codeBlock(`${label}\n\n${preview}`)] : []))
    .join('\n\n');
}

function idOf(index: number): string {
  return `q${index + 1}`;
}
