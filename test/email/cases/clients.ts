import type { MailMessage } from '../../../src/sandbox/stand-ins/mail/index.js';

// How mail programs lay out a reply. Each takes the person's words and gives the fields of a mail.

export type Client = (original: MailMessage) => object;

const ASKER = 'askwire <ask@askwire.test>';
const quoted = (text: string) => text.replace(/^/gm, '> ');
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const linesOf = (words: string, wrap: (line: string) => string) =>
  escaped(words).split('\n').map(wrap).join('');
const bodyOf = ({ html }: MailMessage) => /<body[^>]*>(.*)<\/body>/s.exec(html ?? '')?.[1];

export const plain =
  (words: string, intro = `On Wed, 13 Mar 2030 at 12:00, ${ASKER} wrote:`): Client =>
  ({ text }) => ({ text: `${words}\n\n${intro}\n${quoted(text)}\n` });

export const unquoted =
  (words: string, header: string): Client =>
  ({ text, subject }) => ({ text: `${words}\n\n${header.replace('SUBJECT', subject)}\n\n${text}\n` });

export const below =
  (words: string): Client =>
  ({ text }) => ({ text: `On 13/03/2030 12:00, askwire wrote:\n${quoted(text)}\n\n${words}\n` });

export const around =
  (above: string, under: string): Client =>
  ({ text }) => ({ text: `${above}\n\nOn 13/03/2030 12:00, askwire wrote:\n${quoted(text)}\n\n${under}\n` });

export const inline =
  (words: string): Client =>
  ({ subject }) => ({ text: `askwire writes:\n\n> ${subject}\n\n${words}\n` });

export const gmailHtml =
  (words: string, signature = ''): Client =>
  (original) => ({
    html: `<div dir="ltr">${linesOf(words, (line) => `<div>${line || '<br>'}</div>`)}${
      signature &&
      `<div><br></div><div dir="ltr" class="gmail_signature" data-smartmail="gmail_signature">${linesOf(signature, (line) => `<div>${line}</div>`)}</div>`
    }</div><br><div class="gmail_quote gmail_quote_container"><div dir="ltr" class="gmail_attr">On Wed, Mar 13, 2030 at 12:00\u202fPM ${escaped(ASKER)} wrote:<br></div><blockquote class="gmail_quote" style="margin:0 0 0 .8ex">${bodyOf(original)}</blockquote></div>`,
  });

export const gmail =
  (words: string): Client =>
  (original) => ({
    ...gmailHtml(words)(original),
    ...plain(words, 'On Wed, Mar 13, 2030 at 12:00\u202fPM askwire <\nask@askwire.test> wrote:\n')(original),
  });

export const outlookHtml =
  (words: string): Client =>
  (original) => ({
    html: `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style>p.MsoNormal{margin:0}</style></head><body><div class="WordSection1">${linesOf(words, (line) => `<p class="MsoNormal"><span>${line || '&nbsp;'}<o:p></o:p></span></p>`)}<p class="MsoNormal"><o:p>&nbsp;</o:p></p><div style="border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm"><p class="MsoNormal"><b>From:</b> ${escaped(ASKER)}<br><b>Sent:</b> 13 March 2030 12:00<br><b>To:</b> Ann Lee<br><b>Subject:</b> ${escaped(original.subject)}</p></div>${bodyOf(original)}</div></body></html>`,
  });

export const outlook = (words: string): Client =>
  unquoted(
    words,
    `________________________________\nFrom: ${ASKER}\nSent: Wednesday, March 13, 2030 12:00 PM\nTo: Ann Lee\nSubject: SUBJECT`,
  );

export const appleHtml =
  (words: string): Client =>
  (original) => ({
    html: `<html><body dir="auto">${linesOf(words, (line) => `${line}<br>`)}<br id="lineBreakAtBeginningOfSignature"><div dir="ltr">Sent from my iPhone</div><div dir="ltr"><br><blockquote type="cite">On 13 Mar 2030, at 12:00, ${escaped(ASKER)} wrote:<br><br></blockquote></div><blockquote type="cite"><div dir="ltr">\ufeff${bodyOf(original)}</div></blockquote></body></html>`,
  });

export const apple =
  (words: string): Client =>
  ({ text }) => ({
    text: `${words}\n\n${quoted(`On Mar 13, 2030, at 12:00 PM, ${ASKER} wrote:\n\n\ufeff${text}`)}`,
  });

export const thunderbirdHtml =
  (words: string): Client =>
  (original) => ({
    html: `<html><body>${linesOf(words, (line) => `<p>${line}</p>`)}<div class="moz-cite-prefix">On 3/13/30 12:00, askwire wrote:<br></div><blockquote type="cite">${bodyOf(original)}</blockquote><pre class="moz-signature" cols="72">-- \nAnn Lee\nSite Reliability, Example Ltd</pre></body></html>`,
  });

export const yahooHtml =
  (words: string): Client =>
  (original) => ({
    html: `<html><body>${escaped(words)}<br><br><div id="ymail_android_signature"><a href="https://mail.example/app">Yahoo Mail: Search, Organize, Conquer</a></div><br><div class="yahoo_quoted"><div>On Wednesday, March 13, 2030 at 12:00:00 PM UTC, askwire wrote:</div><div>${bodyOf(original)}</div></div></body></html>`,
  });

/** A body in another charset, given as its bytes. */
export const inCharset =
  (charset: string, bytes: string, encoding: BufferEncoding = 'latin1'): Client =>
  () => ({
    text: {
      raw: `Content-Type: text/plain; charset=${charset}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(bytes, encoding).toString('base64')}`,
    },
    alternatives: [{ contentType: 'text/x-empty', content: '' }],
  });

export const withFields =
  (client: Client, fields: object): Client =>
  (original) => ({ ...client(original), ...fields });
