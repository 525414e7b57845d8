import type { Copy } from '../../../src/channel/index.js';

const REPLY_PREFIX =
  /(?<!\p{L})(?:re|r|res|rif|ref|aw|antw|antwort|sv|vs|odp|ynt|vá|atb|bls|trả lời|fwd?|wg|tr|rv|απ|σχετ|отв|ответ|на|відп|השב|رد|回复|回覆|答复|答覆|返信|답장|회신|ตอบกลับ|ext|extern\p{L}{0,2}(?: e-?mail| sender)?) ?(?:[[(^]\d+[\])]?)? ?[:：]/giu;
/** A gateway's "[EXTERNAL]". A ticket system's tag has a number. */
const TAG = /\[[^[\]\d]{1,40}\]|\([^()\d]{1,40}\)|\{[^{}\d]{1,40}\}|【[^【】\d]{1,40}】|\*+[^*\d]{1,40}\*+/gu;
const ABSENCE_TAG = /auto|away|office|absen|abwesen|\booo\b|vacation|ticket|received/i;
/** Mail programs and `mailto:` links cut a long subject short. */
const SHORTEST_CUT = 20;

/**
 * How a reply's subject differs from ours, reply prefixes and gateways' tags aside. It is compared with the
 * agent's prompt, which is the same whatever language the mail was sent in.
 */
export function subjectChange(
  subject: string,
  { question, occasion }: Copy,
): 'none' | 'extended' | 'rewritten' {
  const { prompt } = question.request;
  const given = bare(subject);
  const [written, asked] = [keyOf(given), keyOf(bare(prompt))];
  // A reminder's subject has one more label, in the reader's language, and so has an urgent question's.
  const labels = Number(occasion !== 'question') + Number(question.urgent ?? false);
  const unlabelled = keyOf(given.replace(new RegExp(`^(?:[^:：]{1,30}[:：]){${labels}}`), ''));
  // A cut may fall inside what looks like a tag, and so leave it standing.
  const isOurs = (key: string): boolean =>
    key === asked ||
    (key.length >= SHORTEST_CUT && [asked, keyOf(prompt)].some((whole) => whole.startsWith(key)));
  if (written === '' || isOurs(written) || isOurs(unlabelled)) return 'none';
  return asked !== '' && [written, unlabelled].some((key) => key.startsWith(asked))
    ? 'extended'
    : 'rewritten';
}

function bare(text: string): string {
  return text
    .slice(0, 1000)
    .replace(TAG, (tag) => (ABSENCE_TAG.test(tag) ? tag : ''))
    .replace(REPLY_PREFIX, '');
}

function keyOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
