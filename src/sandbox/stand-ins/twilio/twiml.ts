import { DomUtils, parseDocument } from 'htmlparser2';

type Element = ReturnType<typeof DomUtils.findAll>[number];
const isTag = (node: Element['children'][number]): node is Element => 'attribs' in node;

const LONGEST_SAY = 4096;
/** What XML cannot hold: most control characters, and an ampersand that starts no entity. */
const MALFORMED =
  /(?![\t\n\r\x7f-\x9f])[\p{Cc}\ufffe\uffff]|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/u;
/** The voices that the stand-in knows. A voice speaks only its own language. */
const LANGUAGES: Record<string, string> = {
  ...{ 'Polly.Joanna': 'en-US', 'Polly.Amy': 'en-GB', 'Polly.Vicki': 'de-DE', 'Polly.Mizuki': 'ja-JP' },
  ...{ 'Polly.Lucia': 'es-ES', 'Polly.Mia': 'es-MX', 'Polly.Lea': 'fr-FR', 'Polly.Chantal': 'fr-CA' },
  ...{ 'Polly.Camila': 'pt-BR', 'Polly.Ines': 'pt-PT' },
};

export interface Speech {
  text: string;
  language: string;
  /** It is inside a `Gather`, so a key cuts it short. */
  takesKey: boolean;
}

export interface Gather {
  action: string;
  finishOnKey: string;
  actionOnEmptyResult: boolean;
}

/** What a document says, up to where it waits for a key or the call ends. */
export interface Page {
  speech: Speech[];
  gather: Gather | null;
}

/** Walks a call's TwiML. Throws, with Twilio's code, where Twilio would report an error. */
export function walk(twiml: string): Page {
  const [root, ...others] = parseDocument(twiml, { xmlMode: true }).children.filter(isTag);
  if (MALFORMED.test(twiml) || root?.name !== 'Response' || others.length > 0)
    throw new Error('12100: Document parse failure');
  const speech: Speech[] = [];
  for (const verb of root.children.filter(isTag)) {
    if (verb.name === 'Hangup') break;
    if (verb.name !== 'Gather') speech.push(speechOf(verb, false));
    else {
      speech.push(...verb.children.filter(isTag).map((nested) => speechOf(nested, true)));
      return { speech, gather: gatherOf(verb) };
    }
  }
  return { speech, gather: null };
}

function speechOf(verb: Element, takesKey: boolean): Speech {
  const { voice, language = 'en-US' } = verb.attribs;
  const text = DomUtils.textContent(verb);
  if (verb.name !== 'Say' || verb.children.some(isTag))
    throw new Error(`12200: The stand-in plays only plain <Say>, and not this <${verb.name}>`);
  if (voice && LANGUAGES[voice] !== language) throw new Error('13511: Invalid voice for the language');
  if (!text.trim() || text.length > LONGEST_SAY) throw new Error('13520: Invalid text');
  return { text, language, takesKey };
}

function gatherOf({ attribs }: Element): Gather {
  const { action, numDigits, finishOnKey = '#', actionOnEmptyResult } = attribs;
  if (!action || numDigits !== '1')
    throw new Error('12200: The stand-in gathers only one key, for an action');
  return { action, finishOnKey, actionOnEmptyResult: actionOnEmptyResult === 'true' };
}
