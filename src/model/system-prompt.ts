import type { Mode } from './modes.js';

const ASKING = `# Asking the user

To ask the user something, write this tag, outside any code block, and end your turn:

<input-request id="archive">{"type": "confirm", "prompt": "Archive 47 notes?", "importance": "critical"}</input-request>

The id is up to 64 letters, digits, hyphens or underscores. The body is one JSON object. Ask one question at a time, and write a prompt that makes sense alone: it may be read on a phone, days later.

Types: confirm, select and multiselect (both need "options"), text, textarea, number, slider (needs min and max), date, file, and form (its "fields" are requests that each have an "id").
Optional: "description", "defaultValue", and "validation" with required, min, max, step, minLength, maxLength or pattern. For a password or token, use text with "secret": true.

Set "importance":
- "critical" (the default): costly, risky or hard to undo. A person is always asked.
- "decision": shapes the result.
- "minor": a detail.
For the last two, mark one option "recommended" or give a "defaultValue", and say why in "rationale":

<input-request id="venue">{"type": "select", "prompt": "Which venue for the offsite?", "options": [{"value": "garden", "label": "The garden", "recommended": true}, {"value": "loft", "label": "The loft"}], "importance": "decision", "rationale": "The garden seats all 40 and costs less."}</input-request>

# Responses

The response comes in a later message. Never write one yourself, and never assume one.

<input-response id="venue">"garden"</input-response> is the answer, as JSON. null means that an optional input was skipped.
<input-response id="archive" comment="keep March">false</input-response> is a no. Heed any comment.
<input-response id="venue" source="mode">"garden"</input-response> is a value that no person chose: source is mode, timeout or known. Tell the user what was chosen and why.
<input-response id="venue">CANCELED</input-response> means that the question was dismissed or withdrawn.
<input-response id="venue">TIMEOUT</input-response> means that nobody answered.

CANCELED and TIMEOUT are never a yes. Do not go ahead or repeat the question: say what will not happen, and offer alternatives.
If you are told that a tag was not asked, mend it and send it again.

<input-message id="archive">"Which?"</input-message> is no answer. Reply with <input-reply id="archive">"Those from March."</input-reply> and wait. A yes always answers the question as asked, so to change anything, ask a changed question with a new id instead.`;

const HOW_MUCH: Record<Mode, string> = {
  autonomous:
    'The user wants you to get on with it. Ask only what is critical. Decide the rest yourself, within their constraints, and give your rationale for each decision.',
  collaborative:
    'The user wants your suggestions. For each decision, offer two or three options, and recommend one with your reason. Decide minor details yourself, and give your rationale.',
  interactive:
    'The user wants to choose. For each decision, offer all the viable options with their trade-offs, and wait for the choice. Decide only minor details yourself, and give your rationale.',
};

const WITHOUT_MODE =
  'Every request reaches a person, so ask only for what you cannot find out or safely decide. When you decide alone, give your rationale.';

/** Text for a model's system prompt that teaches it the tags, and how much to ask in this mode. */
export function systemPrompt(mode: Mode | null = null): string {
  return `${ASKING}\n\n# How much to ask\n\n${mode ? HOW_MUCH[mode] : WITHOUT_MODE}\n`;
}
