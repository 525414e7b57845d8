import { hash } from 'node:crypto';
import {
  type Copy,
  commandWordOf,
  type Field,
  fileFieldsOf,
  type IncomingFile,
  isRequired,
  own,
} from '../../../src/channel/index.js';
import { holdsMarker } from '../markers.js';
import type { Mail, Part } from './parse.js';

const SEALED = /rpmsg|pkcs7-mime|pgp-encrypted/i;
/** What a mail program attaches by itself: digital signatures, keys and cards. */
const ROUTINE_TYPE = /-signature$|pgp-keys|vcard/i;
const ROUTINE_NAME = /^(?:smime\.p7s|signature\.asc)$/i;
const NUMBERED_NAME = /^(?:image\d{3}\.|outlook-|~wrd\d|att\d+\.)/i;
const SIGNATURE_WORD = /logo(?!ut|n|ff)|signatur|banner|facebook|linkedin|instagram|twitter/i;
/** Outlook's own format, which may hold the real attachments or nothing but fonts. */
const WRAPPER = /tnef/i;
const PASTED_NAME = /^(?:image\d?\.|img_\d|pasted|screen ?shot|bildschirmfoto|captur[ae])/i;
const PHOTO_NAME = /^(?:image\d?|(?:img|pxl)[_-]\d.*|[\d_]+)\.(?:jpe?g|hei[cf])$/i;
/** A signature's pictures may have any name, and are mostly smaller than these. */
const SMALLEST_PASTED = 50 * 1024;
const SMALLEST_PHOTO = 200 * 1024;
const MENTION =
  /attach|enclos|screen ?shot|picture|photo|\bimage|\bbelow\b|\bthis one\b|anbei|anhang|anlage|\bbild|ci-joint|ci-dessous|jointe|adjunt|anexo|allegat|bijlage|bifoga|załącz|вложени|添付|附件|첨부/iu;

/** Encrypted, so that only a wrapper can be read. */
export function isProtected({ parts, text = '', headers }: Mail): boolean {
  const labels = [...headers('content-class'), ...parts.flatMap(({ type, name }) => [type, name])];
  return labels.some((label) => SEALED.test(label)) || /^-----BEGIN PGP MESSAGE-----/m.test(text);
}

/** A mail's files, for a question that asks for one. A signature's picture must never be the answer. */
export function filesFor(
  { question: { request, attachments = [] } }: Copy,
  mail: Mail,
): { files: IncomingFile[]; mayHaveMore: boolean } {
  const fields = fileFieldsOf(request);
  const prompts = fields.map(({ prompt }) => prompt.toLowerCase()).join(' ');
  // Some mail programs attach the question's own files to the reply.
  const isOurs = ({ content }: Part): boolean =>
    attachments.some(({ size, sha256 }) => size === content.length && sha256 === hash('sha256', content));
  const parts = fields.length > 0 ? filesIn(mail).filter((part) => !isOurs(part)) : [];
  const meant = parts.filter((part) => isSurelyMeant(part, prompts));
  return {
    files: meant.map(({ name, content }) => ({ name, locate: () => content })),
    mayHaveMore: parts.some((part) => !meant.includes(part) && mayBeMeant(part)),
  };
}

function isSurelyMeant(part: Part, prompts: string): boolean {
  const { type, name, content, isEmbedded } = part;
  if (!isImage(part)) return !WRAPPER.test(type);
  // A phone's mail program can put a photo nowhere but inside the text.
  if (isEmbedded) return PHOTO_NAME.test(name) && content.length >= SMALLEST_PHOTO;
  const word = SIGNATURE_WORD.exec(name)?.[0].toLowerCase();
  return word ? prompts.includes(word) : !NUMBERED_NAME.test(name);
}

function mayBeMeant({ type, name, content }: Part): boolean {
  return WRAPPER.test(type) || PASTED_NAME.test(name) || content.length >= SMALLEST_PASTED;
}

/** Whether these lines would send a form without a file that it can do without, and that they do not skip. */
export function leavesOutFile({ question: { request }, draft, locale }: Copy, words: string): boolean {
  const isOpen = (field: Field): boolean => !isRequired(field) && own(draft.values, field.id) === undefined;
  const isCommand = (line: string): boolean => commandWordOf(line.replace(/.*[:：]/, ''), locale) !== null;
  return request.type === 'form' && fileFieldsOf(request).some(isOpen) && !words.split('\n').some(isCommand);
}

/** For a question that takes no file. Where any words would be taken, a file that the person added may be the real answer. */
export function leansOnAttachment(mail: Mail, words: string, takesAnyWords: boolean): boolean {
  const files = filesIn(mail);
  return files.length > 0 && (MENTION.test(words) || (takesAnyWords && files.some(isAddedByHand)));
}

function filesIn({ parts }: Mail): Part[] {
  const isRoutine = ({ type, name }: Part): boolean => ROUTINE_TYPE.test(type) || ROUTINE_NAME.test(name);
  return parts.filter((part) => part.content.length > 0 && !isRoutine(part) && !isOurMail(part));
}

function isOurMail({ type, content }: Part): boolean {
  return type === 'message/rfc822' && holdsMarker(content.toString('latin1', 0, 20_000));
}

function isAddedByHand(part: Part): boolean {
  const { name, isEmbedded } = part;
  if (isEmbedded) return PASTED_NAME.test(name);
  return !isImage(part) || !(NUMBERED_NAME.test(name) || SIGNATURE_WORD.test(name));
}

function isImage({ type }: Part): boolean {
  return type.startsWith('image/');
}
