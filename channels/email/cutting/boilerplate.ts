import { plain } from './introductions.js';

// What a phone, a client or a company's gateway adds to a mail. Each pattern spans the whole line or paragraph,
// so "Sent from my iPhone, but not prod" is left alone.

const PRODUCT =
  'i(?:phone|pad|pod)|android|blackberry|samsung|galaxy|pixel|huawei|xiaomi|xperia|oneplus|windows|outlook|gmail|yahoo!?|aol|proton ?(?:mail)?|spark|sparrow|superhuman|thunderbird|airmail|mailspring|bluemail|k-9|gmx|web\\.de|mail\\.ru|tuta(?:nota)?|fastmail|mail|ios|mac(?:os)?|(?:smart|mobile |cell )?phone|mobile|tablet|handy|móvil|celular|téléphone|courrier|correo|posta|почты';
const FILLER =
  'for|für|pour|para|per|voor|för|dla|для|on|with|de|the|app|device|gerät|appareil|dispositivo|secure|e-?mail|wireless|verizon|t-mobile|at&t|pro|max|mini|ultra|[a-z]?\\d{1,2}g?|lte';
const DEVICE = `(?:(?:${FILLER}),? ){0,4}(?:${PRODUCT})(?:[ ,-]{1,2}(?:${PRODUCT}|${FILLER})){0,6}`;
const SENT =
  '(?:sent|envoyé|enviad[oa]|inviato|verzonden|verstuurd|skickat|sendt|gesendet|wysłan[eo]|odesláno|lähetetty|отправлено|надіслано) (?:from|via|with|using|de|depuis|desde|do|da|dal|vanaf|met|från|fra|von|mit|ze?|с|из|з|à partir de)(?: (?:my|a|mon|mi|meu|mio|mijn|min|mitt|meinem|der|mojego|mého|моего|мого))?';
const GET =
  'get|obtenir|télécharger|obtener|obter|baixar o|scarica|ottieni|hämta|hent|få|pobierz|скачайте|получите';
const CLIENT_LINE = new RegExp(
  `^(?:(?:${SENT}) ${DEVICE}|(?:${GET}) outlook(?: (?:${FILLER}) (?:${PRODUCT}))|(?:von meinem|diese nachricht wurde von meinem) ${DEVICE} gesendet|outlook (?:für|voor) (?:${PRODUCT}) (?:herunterladen|beziehen|downloaden)|(?:发自我的|從我的|从我的|获取) ?${DEVICE} ?(?:傳送|发送)?|${DEVICE}(?:から送信|'[ui]mdan gönderildi)|나의 ${DEVICE}에서 보냄)` +
    '[.,]?(?: (?:please )?(?:excuse|pardon|forgive|sorry for|apologies for) (?:my |any |the )?(?:brevity|typos)(?: (?:and|or) (?:any )?(?:brevity|typos))?\\.?)?$',
  'iu',
);
const PICTURE = /^\[(?:cid|image):[^\]]*\]$/i;

const NOTICE_OPENING =
  /^[^\p{L}]*(?:(?:confidentiality|legal|important|privacy) (?:notice|note|statement|disclaimer)|disclaimer|confidential(?:ity)?:|notice:|(?:this|the) (?:e-?mail|message|communication|transmission|electronic|information (?:contained|in|transmitted)|contents? of)|any (?:unauthori[sz]ed|review|use|disclosure)|if you (?:are not the (?:intended|named)|(?:have )?received this)|diese (?:e-?mail|nachricht)|ce (?:message|courriel|mail)|este (?:mensaje|correo|e-?mail)|esta mensagem|questo messaggio|questa e-?mail|dit (?:bericht|e-?mailbericht))/iu;
const LEGAL_WORDS =
  /confiden[tcz]|privileg|intended (?:solely|only|recipient|for)|addressee|in error|prohibited|unauthori[sz]ed|notify the sender|vertraulich|adressat|irrtümlich|destinata|destinatá|par erreur|por error|riservat|vertrouwelijk|geadresseerde/giu;
const ABOUT_THE_MAIL =
  /e-?mail|message|communication|sender|recipient|cop(?:y|ies)|disclos|liab|virus|nachricht|absender|courriel|expéditeur|mensaje|correo|mensagem|messaggio|bericht|^thank you\b.{0,25}$/i;
const REGISTRATION =
  /\bregistered (?:in \p{Lu}|office|address|(?:company )?n(?:o\b|umber))|\b[Cc]ompany (?:registration )?n(?:o\b|umber)|^Registered (?:in|office)\b/u;
/** A company's notice never says "I". */
const FIRST_PERSON = /\b(?:I|me|my)\b/;
const SET_PHRASE =
  /^(?:please (?:consider|think (?:of|about)) the environment before printing(?: this (?:e-?mail|message))?|yahoo mail: search, organi[sz]e, conquer|(?:virus-free\. ?)?www\.av(?:ast|g)\.com|this e-?mail has been (?:checked|scanned) for viruses(?: by [\w .]{1,40})?)[.!]?$/i;
const BLANK_OR_HEADING = /^(?:[-_=]{2,}|(?:confidentiality notice|disclaimer):?)?$/i;
const LONGEST_NOTICE = 3000;

export function withoutLinks(line: string): string {
  return line.replace(/ ?[<(] ?(?:https?|mailto|tel):[^<>()]*[>)]/gi, '');
}

export function withoutBoilerplate(lines: string[]): string[] {
  const kept = lines.filter((line) => {
    const text = withoutLinks(plain(line));
    return !CLIENT_LINE.test(text) && !SET_PHRASE.test(text) && !PICTURE.test(text);
  });
  for (;;) {
    while (kept.length > 0 && BLANK_OR_HEADING.test(plain(kept.at(-1) ?? ''))) kept.pop();
    const start = noticeStart(kept);
    if (start < 0) return kept;
    kept.length = start;
  }
}

function isNoticeSentence(sentence: string): boolean {
  if (sentence.match(LEGAL_WORDS)) return true;
  return (ABOUT_THE_MAIL.test(sentence) || REGISTRATION.test(sentence)) && !FIRST_PERSON.test(sentence);
}

/** Where the shortest legal notice that runs to the last line starts, or -1. */
function noticeStart(lines: string[]): number {
  if (!/[.!][\s*]*$/.test(lines.at(-1)?.slice(-20) ?? '')) return -1;
  let text = '';
  for (let at = lines.length - 1; lines[at]?.trim() && text.length < LONGEST_NOTICE; at -= 1) {
    text = `${lines[at]?.slice(0, LONGEST_NOTICE)} ${text}`;
    if (!NOTICE_OPENING.test(text) || (text.match(LEGAL_WORDS)?.length ?? 0) < 2) continue;
    // A sentence about anything else is the person's, written after the notice.
    const isAllNotice = text
      .trim()
      .split(/(?<=[.!])\s+(?!\d)/)
      .every(isNoticeSentence);
    return isAllNotice ? at : -1;
  }
  return -1;
}
