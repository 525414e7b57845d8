import { z } from 'zod';
import type { ToolCall, Verdict } from './approval.js';
import { type Arguments, argumentsSchema, checkAgainst, type EditCheck } from './arguments.js';

// The shapes in which a graph asks, and in which each expects its answer.

export interface Interrupt {
  id?: string;
  value?: unknown;
  response_schema?: unknown;
}

interface PausedCall extends ToolCall {
  decision: (verdict: Verdict) => unknown;
}

export type Pause =
  | { id: string; request: Arguments }
  | { id: string; calls: PausedCall[]; resume: (decisions: unknown[]) => unknown };

const actionSchema = z.object({
  name: z.string(),
  args: argumentsSchema,
  description: z.string().optional(),
});
type Action = z.infer<typeof actionSchema>;

const batchSchema = z.object({
  actionRequests: z.array(actionSchema),
  reviewConfigs: z.array(
    z.object({
      actionName: z.string(),
      allowedDecisions: z.array(z.string()),
      argsSchema: argumentsSchema.optional(),
    }),
  ),
});

const perCallSchema = actionSchema.extend({ type: z.literal('tool_approval') });

/** A per-call interrupt tells what it allows only by the JSON Schema of its answer. */
const decisionSchema = z.object({
  properties: z.object({
    type: z.object({ const: z.string() }),
    edited_action: z.object({ properties: z.object({ args: argumentsSchema }) }).optional(),
  }),
});
const decisionsSchema = z.union([
  z.object({ oneOf: z.array(decisionSchema) }).transform(({ oneOf }) => oneOf),
  z.object({ anyOf: z.array(decisionSchema) }).transform(({ anyOf }) => anyOf),
  decisionSchema.transform((only) => [only]),
]);

const humanInterruptSchema = z.object({
  action_request: z.object({ action: z.string(), args: argumentsSchema }),
  config: z.record(z.string(), z.boolean()),
  description: z.string().optional(),
});

const requestSchema = z.looseObject({ prompt: z.string() });

const YES_OR_NO = ['approve', 'reject'];
const anyEdit: EditCheck = () => undefined;

export function readInterrupt({ id, value, response_schema }: Interrupt): Pause {
  if (!id)
    throw new TypeError('An interrupt has no id. Pass the "__interrupt__" list as the graph returned it.');
  const batch = batchSchema.safeParse(value).data;
  if (batch) return batched(id, batch);
  const action = perCallSchema.safeParse(value).data;
  if (action) return perCall(id, action, response_schema);
  const human = z.array(humanInterruptSchema).min(1).safeParse([value].flat()).data;
  if (human) {
    return { id, calls: human.map((each, index) => humanCall(`${id} ${index}`, each)), resume: (all) => all };
  }
  const request = requestSchema.safeParse(value).data;
  if (request) return { id, request };
  // A guess at what the node expects could turn a dismissal into something that it takes for a yes.
  throw new TypeError(
    `Interrupt ${id} is not an askwire request, a HumanInterrupt or a tool approval. Ask with askHuman({type, prompt}).`,
  );
}

function batched(id: string, { actionRequests, reviewConfigs }: z.infer<typeof batchSchema>): Pause {
  const calls = actionRequests.map((action, index) => {
    const config = reviewConfigs.find(({ actionName }) => actionName === action.name);
    const check = config?.argsSchema ? checkAgainst(config.argsSchema) : anyEdit;
    const allowed = config?.allowedDecisions ?? YES_OR_NO;
    return middlewareCall(`${id} ${index}`, action, { allowed, check, editField: 'editedAction' });
  });
  return { id, calls, resume: (decisions) => ({ decisions }) };
}

function perCall(id: string, action: Action, responseSchema: unknown): Pause {
  const decisions = decisionsSchema.safeParse(responseSchema).data?.map(({ properties }) => properties);
  const allowed = decisions?.map(({ type }) => type.const) ?? YES_OR_NO;
  const argsSchema = decisions?.find((each) => each.edited_action)?.edited_action?.properties.args;
  const check = argsSchema && checkAgainst(argsSchema);
  const call = middlewareCall(id, action, { allowed, check, editField: 'edited_action' });
  return { id, calls: [call], resume: ([decision]) => decision };
}

interface Rules {
  allowed: string[];
  check: EditCheck | undefined;
  editField: string;
}

function middlewareCall(id: string, action: Action, { allowed, check, editField }: Rules): PausedCall {
  const { name, args } = action;
  const respond = allowed.includes('respond');
  const decision = (verdict: Verdict): unknown => {
    if (verdict.type === 'edit') return { type: 'edit', [editField]: { name, args: verdict.args } };
    if (verdict.type !== 'deny') return verdict;
    if (allowed.includes('reject')) return { type: 'reject', message: verdict.message };
    if (respond) return { type: 'respond', message: verdict.message };
    throw cannotDeny(name, verdict.message, 'Add "reject" to its allowedDecisions.');
  };
  // The middleware's default description repeats the arguments, which are shown in full elsewhere.
  const description = action.description?.split(`\n\nTool: ${name}\nArgs: `)[0];
  const edit = allowed.includes('edit') ? check : undefined;
  return {
    id,
    name,
    args,
    description,
    allows: { approve: allowed.includes('approve'), edit, respond },
    decision,
  };
}

function humanCall(id: string, asked: z.infer<typeof humanInterruptSchema>): PausedCall {
  const { action, args } = asked.action_request;
  const { allow_accept = false, allow_edit, allow_respond, allow_ignore } = asked.config;
  const decision = (verdict: Verdict): unknown => {
    if (verdict.type === 'approve') return { type: 'accept', args: { action, args } };
    if (verdict.type === 'edit') return { type: 'edit', args: { action, args: verdict.args } };
    const response = { type: 'response', args: verdict.message };
    if (verdict.type === 'respond') return response;
    // Only a response can carry a reason. But where there is nothing to approve, a node takes it for the answer.
    const mayExplain = allow_respond && (allow_accept || allow_edit);
    if (mayExplain && (verdict.isExplained || !allow_ignore)) return response;
    if (allow_ignore) return { type: 'ignore', args: null };
    throw cannotDeny(action, verdict.message, 'Set allow_ignore.');
  };
  const allows = { approve: allow_accept, edit: allow_edit ? anyEdit : undefined, respond: allow_respond };
  return { id, name: action, args, description: asked.description, allows, decision };
}

function cannotDeny(name: string, reason: string, fix: string): Error {
  return new Error(
    `${reason} The graph stays paused, since it has no way to refuse ${JSON.stringify(name)}. ${fix}`,
  );
}
