import { reviewCall, type ToolCall } from './approval.js';
import type { Arguments } from './arguments.js';
import { Denial, reasonOf, type Step } from './asking.js';
import { askUserQuestion } from './claude-questions.js';

export type Permission =
  { behavior: 'allow'; updatedInput: Arguments } | { behavior: 'deny'; message: string };

type Prompt = Omit<ToolCall, 'id' | 'allows'> & {
  args: Arguments;
  /** For the model, after a person's own words. */
  howToReply?: string;
};

/** Answers a coding agent's permission prompt. It never throws: whatever is not a person's yes denies. */
export async function askPermission(
  { askwire, id, options: given }: Step,
  prompt: Prompt,
): Promise<Permission> {
  // An interrupted turn never comes back for its answer.
  const options = { withdrawOnAbort: true, ...given };
  try {
    if (prompt.name === 'AskUserQuestion')
      return allow(await askUserQuestion({ askwire, id, options }, prompt.args, prompt.folder));
    const call = { ...prompt, id, allows: { approve: true, edit: refuseEmpty } };
    const verdict = await reviewCall(askwire, call, options);
    if (verdict.type === 'approve') return allow(prompt.args);
    if (verdict.type === 'edit') return allow(verdict.args);
    const advice = 'isExplained' in verdict && prompt.howToReply ? `\n\n${prompt.howToReply}` : '';
    return { behavior: 'deny', message: verdict.message + advice };
  } catch (error) {
    if (!(error instanceof Denial) && !options.signal?.aborted) options.onError?.(error);
    return { behavior: 'deny', message: `There is no answer. ${reasonOf(error)}` };
  }
}

function allow(updatedInput: Arguments): Permission {
  return { behavior: 'allow', updatedInput };
}

/** Claude Code takes an empty input to mean the original one, which the person has just turned down. */
function refuseEmpty(args: Arguments): string | undefined {
  return Object.keys(args).length === 0
    ? 'The arguments cannot be empty. To stop the call, dismiss this.'
    : undefined;
}
