import { hash } from 'node:crypto';
import { type Copy, fileFieldsOf, type IncomingFile } from '../../../src/channel/index.js';
import { holdsMarker } from '../markers.js';
import type { Mail, Part } from './parse.js';

const SEALED = /rpmsg|pkcs7-mime|pgp-encrypted/i;
/** What a mail program attaches by itself: signatures, keys, cards, and the logos of a signature. */
const ROUTINE_TYPE = /-signature$|pgp-keys|vcard/i;
const ROUTINE_NAME = /^(?:image\d{3}\.|outlook-|smime\.p7s$|signature\.asc$)|logo/i;
const PASTED_NAME = /^(?:image\d?\.|img_\d|pasted|screen ?shot|bildschirmfoto|captur[ae])/i;
/** Signatures name their pictures as pasted ones are named, and are smaller. */
const SMALLEST_PASTED = 50 * 1024;
const MENTION =
  /attach|enclos|screen ?shot|picture|photo|\bimage|\bbelow\b|\bthis one\b|anbei|anhang|anlage|\bbild|ci-joint|ci-dessous|jointe|adjunt|anexo|allegat|bijlage|bifoga|załącz|вложени|添付|附件|첨부/iu;

/** Encrypted, so that only a wrapper can be read. */
export function isProtected({ parts, text = '', headers }: Mail): boolean {
  const labels = [...headers('content-class'), ...parts.flatMap(({ type, name }) => [type, name])];
  return labels.some((label) => SEALED.test(label)) || /^-----BEGIN PGP MESSAGE-----/m.test(text);
}

/** The files that the person added, where the question asks for one. A signature's picture must never be the answer. */
export function filesFor({ question: { request, attachments = [] } }: Copy, mail: Mail): IncomingFile[] {
  const fields = fileFieldsOf(request);
  const asksForLogo = fields.some(({ prompt }) => /logo/i.test(prompt));
  const isTheirs = (part: Part): boolean =>
    part.isEmbedded
      ? isAddedByHand(part) && part.content.length >= SMALLEST_PASTED
      : isAddedByHand(part) || (asksForLogo && /logo/i.test(part.name));
  // Some mail programs attach the question's own files to the reply.
  const isOurs = ({ content }: Part): boolean =>
    attachments.some(({ size, sha256 }) => size === content.length && sha256 === hash('sha256', content));
  return (fields.length > 0 ? filesIn(mail) : [])
    .filter((part) => isTheirs(part) && !isOurs(part) && !/tnef/i.test(part.type))
    .map(({ name, content }) => ({ name, locate: () => content }));
}

/** For a question that takes no file. Where any words would be taken, a file that the person added may be the real answer. */
export function leansOnAttachment(mail: Mail, words: string, takesAnyWords: boolean): boolean {
  const files = filesIn(mail);
  return files.length > 0 && (MENTION.test(words) || (takesAnyWords && files.some(isAddedByHand)));
}

function filesIn({ parts }: Mail): Part[] {
  return parts.filter((part) => part.content.length > 0 && !ROUTINE_TYPE.test(part.type) && !isOurMail(part));
}

function isOurMail({ type, content }: Part): boolean {
  return type === 'message/rfc822' && holdsMarker(content.toString('latin1', 0, 20_000));
}

function isAddedByHand({ name, isEmbedded }: Part): boolean {
  return isEmbedded ? PASTED_NAME.test(name) : !ROUTINE_NAME.test(name);
}
