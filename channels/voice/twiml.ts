import type VoiceResponse from 'twilio/lib/twiml/VoiceResponse.js';
import { oneLine, type Translator } from '../../src/channel/index.js';
import type { Twilio } from '../twilio/client.js';

const WAIT_SECONDS = 8;

/** By locale, or else by language. Twilio's default voice has few languages. */
const VOICES: Record<string, VoiceResponse.SayAttributes> = {
  de: { language: 'de-DE', voice: 'Polly.Vicki' },
  en: { language: 'en-US', voice: 'Polly.Joanna' },
  'en-GB': { language: 'en-GB', voice: 'Polly.Amy' },
  es: { language: 'es-ES', voice: 'Polly.Lucia' },
  'es-MX': { language: 'es-MX', voice: 'Polly.Mia' },
  fr: { language: 'fr-FR', voice: 'Polly.Lea' },
  'fr-CA': { language: 'fr-CA', voice: 'Polly.Chantal' },
  ja: { language: 'ja-JP', voice: 'Polly.Mizuki' },
  pt: { language: 'pt-BR', voice: 'Polly.Camila' },
  'pt-PT': { language: 'pt-PT', voice: 'Polly.Ines' },
};

/** What is said before the person next acts. */
export interface Turn {
  t: Translator;
  /** No key cuts this short, so nobody agrees to what they have not heard. */
  say: string[];
  /** Said while waiting for one key, which goes to `url`, as does silence. Without it, the call ends. */
  listen?: { say: string[]; url: string };
}

export function twimlOf({ twiml }: Twilio, { t, say, listen }: Turn): string {
  const voice = VOICES[t.locale] ?? VOICES[t.language] ?? {};
  const response = new twiml.VoiceResponse();
  for (const line of spoken(say)) response.say(voice, line);
  if (!listen) response.hangup();
  else {
    const keys = { numDigits: 1, finishOnKey: '', timeout: WAIT_SECONDS, actionOnEmptyResult: true };
    const gather = response.gather({ ...keys, action: listen.url });
    for (const line of spoken(listen.say)) gather.say(voice, line);
  }
  return response.toString();
}

/** The SDK escapes markup, but XML has no way to write these characters. */
function spoken(lines: string[]): string[] {
  return lines.map((line) => oneLine(line.replace(/[\p{Cs}\ufffe\uffff]/gu, ''))).filter(Boolean);
}
