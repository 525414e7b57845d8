import type { Askwire, RequestInput } from '../sdk/index.js';
import { type Arguments, type EditCheck, readArguments, showExactly } from './arguments.js';
import {
  askPerson,
  Denial,
  type EditableApprovalOptions,
  ExplainedDenial,
  reasonOf,
  type Step,
} from './asking.js';
import { bare, type Call, type Shown, showArguments } from './show-call.js';

/** The broker's limit on `context`. */
const LARGEST_SHOWN_BYTES = 100 * 1024;
/** An edit travels in a request and in an answer, and each holds 10 KB. */
const LARGEST_EDITED_BYTES = 7 * 1024;
const LONGEST_NOTE = 400;
const EDIT_ATTEMPTS = 3;

export interface ToolCall extends Call {
  /** The same when the step is replayed, and different for any other call in the job. */
  id: string;
  description?: string;
  /** Default: its arguments, as JSON. */
  show?: (call: Call) => Shown;
  /** What the framework lets a person do besides denying. Default: only approve. */
  allows?: { approve: boolean; edit?: EditCheck; respond?: boolean };
}

export type Verdict =
  | { type: 'approve' }
  | { type: 'edit'; args: Arguments }
  | { type: 'respond'; message: string }
  /** `isExplained` marks a message that holds the person's own words. */
  | { type: 'deny'; message: string; isExplained?: true };

interface Review {
  step: Step;
  /** The tool's name and its arguments, as they are shown. */
  name: string;
  json: string;
  prompt: string;
  context: string;
  description: string | undefined;
}

/** Asks whether a tool call may run. Only a person's yes allows it, and only an abort makes this throw. */
export async function reviewCall(
  askwire: Askwire,
  call: ToolCall,
  options: EditableApprovalOptions,
): Promise<Verdict> {
  const { onError, edit = true, checkEdit } = options;
  try {
    const review = reviewOf({ askwire, id: call.id, options }, call);
    const { approve = true, edit: check, respond = false } = call.allows ?? {};
    if (approve && (!edit || options.quorum)) return await confirm(review);
    if (options.quorum)
      throw new Denial('This call needs a quorum, and its settings do not allow approving it.');
    const checkAll: EditCheck | undefined =
      edit && check && isEditable(review.json)
        ? (args) => check(args) || checkEdit?.(call.name, args)
        : undefined;
    if (approve && !checkAll && !respond) return await confirm(review);
    return await choose(review, { approve, edit: checkAll, respond });
  } catch (error) {
    // Stopping is no decision: the run can be resumed, and the answer is still waiting for it.
    options.signal?.throwIfAborted();
    if (!(error instanceof Denial)) onError?.(error);
    const message = `The call was not run. ${reasonOf(error)}`;
    return { type: 'deny', message, ...(error instanceof ExplainedDenial && { isExplained: true }) };
  }
}

function reviewOf(step: Step, call: ToolCall): Review {
  const { prompt, context } = (call.show ?? showArguments)(call);
  if (byteLength(context) > LARGEST_SHOWN_BYTES) {
    throw new Denial(
      'Its arguments are over 100 KB, too large to show for approval. Split the work into smaller calls.',
    );
  }
  const description = call.description && brief(call.description);
  return { step, name: bare(call.name), json: showExactly(call.args), prompt, context, description };
}

async function confirm({ step, prompt, description, context }: Review): Promise<Verdict> {
  const { value, answer } = await askPerson(step, { type: 'confirm', prompt, description }, context);
  if (value === true) return { type: 'approve' };
  throw refusal(answer?.comment);
}

/** A menu, not a form, so that approving and denying stay one tap. The other choices ask a second question. */
async function choose(review: Review, allows: NonNullable<ToolCall['allows']>): Promise<Verdict> {
  const { step, name, prompt, description, context } = review;
  const menu = (yes: string, no: string): RequestInput => ({
    type: 'select',
    prompt,
    description,
    options: [
      ...(allows.approve ? [{ value: 'approve', label: yes }] : []),
      { value: 'deny', label: no },
      { value: 'explain', label: 'Say why not' },
      ...(allows.edit ? [{ value: 'edit', label: 'Edit the arguments' }] : []),
      ...(allows.respond ? [{ value: 'respond', label: 'Answer for the tool' }] : []),
    ],
  });
  // These labels let a plain yes or no answer, even for a tool called "cancel".
  const request = menu('Yes, approve', 'No, deny');
  const { value, answer } = await askPerson(step, request, context, menu('Approve', 'Deny'));
  if (value === 'approve') return { type: 'approve' };
  if (value === 'edit' && allows.edit) return { type: 'edit', args: await edited(review, allows.edit) };
  if (value === 'respond') {
    return { type: 'respond', message: await written(review, `${name} will not run. What is its result?`) };
  }
  if (value !== 'explain') throw refusal(answer?.comment);
  throw refusal(await written(review, `${name} will not run. What should the agent know?`));
}

async function edited({ step, name, json, context }: Review, check: EditCheck): Promise<Arguments> {
  let draft = json;
  let fault: string | undefined;
  for (let attempt = 1; attempt <= EDIT_ATTEMPTS; attempt += 1) {
    const { value } = await askPerson(
      { ...step, id: `${step.id} edit ${attempt}` },
      {
        type: 'textarea',
        prompt: `Edit the arguments of ${name}, as JSON. It runs with what you send.`,
        description: fault && brief(fault),
        defaultValue: draft,
        validation: { required: true },
      },
      context,
    );
    const read = readArguments(String(value));
    fault = read.fault ?? check(read.args);
    if (read.fault === undefined && !fault) return read.args;
    if (isEditable(String(value))) draft = String(value);
  }
  throw new Denial(`The person wanted other arguments, and gave none that were valid. ${fault}`);
}

async function written({ step, context }: Review, prompt: string): Promise<string> {
  const { value } = await askPerson(
    step,
    { type: 'textarea', prompt, validation: { required: true } },
    context,
  );
  return String(value);
}

function refusal(reason: string | undefined): Denial {
  return reason
    ? new ExplainedDenial(`The person denied it, and said: ${reason}`)
    : new Denial('The person denied it.');
}

function isEditable(text: string): boolean {
  return byteLength(JSON.stringify(text)) <= LARGEST_EDITED_BYTES;
}

function brief(note: string): string {
  const characters = [...note];
  return characters.length > LONGEST_NOTE ? `${characters.slice(0, LONGEST_NOTE).join('')}...` : note;
}

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
