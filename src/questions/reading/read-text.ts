import { menuOf } from '../menu.js';
import type { Field } from '../request.js';
import { type Attempt, unclear, understood } from './attempt.js';
import { commandWordOf, LONGEST_COMMAND } from './commands.js';
import { fold } from './normalize.js';

const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\ufffc]/u;
const REACTION =
  /^(?:liked|loved|disliked|laughed at|emphasi[sz]ed|questioned|(?:reacted )?\P{L}{1,12} to) "/u;

/** Text is kept as it was typed, apart from the space around it. */
export function readText(field: Field, text: string): Attempt {
  const reply = text.trim();
  if (!VISIBLE.test(reply)) return unclear('The reply was empty.');
  if (isReactionTo(field, reply)) return unclear('A reaction is not an answer.');
  const menu = menuOf(field);
  if (reply.length > LONGEST_COMMAND + 2 || menu.some(({ label }) => label.trim() === reply))
    return understood(reply);

  const suggestionFor = (key: string): string | undefined =>
    menu.find((item) => item.key.toLowerCase() === fold(key).replace(/^#|[.)]$/g, ''))?.label;
  // Quotes are the way to answer with a word that would otherwise be a command or a menu key.
  const quoted = /^["“„](.+)["”“]$/.exec(reply)?.[1];
  if (quoted && (commandWordOf(quoted) !== null || suggestionFor(quoted))) return understood(quoted);
  const isLabel = menu.some(({ label }) => fold(label) === fold(reply));
  return understood((isLabel ? undefined : suggestionFor(reply)) ?? reply);
}

/** A phone sends a tapback as text that quotes the question. */
function isReactionTo(field: Field, reply: string): boolean {
  const start = fold(reply.slice(0, 300));
  return REACTION.test(start) && start.includes(fold(field.prompt).slice(0, 20));
}
