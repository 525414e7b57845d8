import { AddressError, builtIn, type Transport, type TransportHost } from '../../src/channel/index.js';
import { CAN } from './abilities.js';
import { domainOf, parseMailbox } from './address.js';
import { sendWithFiles } from './carry.js';
import { type EmailConfig, type MailServer, SWITCHES, settings, takesToken } from './config.js';
import { ImapFolder } from './inbound/imap.js';
import type { Reader } from './inbound/reader.js';
import { inboundRoute } from './inbound/route.js';
import type { ReadMail } from './inbound/source.js';
import { AccessTokens } from './oauth.js';
import { render } from './render/index.js';
import { Smtp } from './smtp.js';
import { digestThreading, noteThreading, questionThreading } from './thread.js';

export const configureEmail = builtIn({
  name: 'email',
  needs: 'SMTP_URL and EMAIL_FROM',
  switches: SWITCHES,
  settings,
  connect: emailTransport,
});

function emailTransport(config: EmailConfig, host: TransportHost): Transport {
  const { from } = config;
  const tokens = config.oauth && new AccessTokens(config.oauth, host);
  const tokensFor = (server: MailServer): AccessTokens | null => (takesToken(server) ? tokens : null);
  const smtp = new Smtp(config.smtp, tokensFor(config.smtp));
  let reader: Promise<Reader> | undefined;
  const read: ReadMail = async (raw, isWhole) => {
    // The mail parser is slow to load, and many servers never get a reply.
    reader ??= import('./inbound/reader.js').then(({ Reader }) => new Reader(config, host));
    return (await reader).read(raw, isWhole);
  };
  const folder = config.imap && new ImapFolder(config.imap, tokensFor(config.imap), host, read);
  return {
    can: CAN,
    capped: true,
    parseAddress(written) {
      const mailbox = parseMailbox(written);
      if (!mailbox) throw new AddressError('Give one email address, such as email:ada@example.com.');
      return { address: mailbox.address };
    },
    async post({ copy, place, files }, card) {
      // Anyone can forge a sender, so mail goes only to an address that was asked.
      if (!copy) return;
      const isNote = (card.kind !== 'question' && card.list !== 'digest') || place !== undefined;
      const { subject, replyAddress, ...parts } = render(card, copy, config.replyTo);
      const domain = domainOf(from.address);
      const mail = {
        ...parts,
        ...(isNote
          ? noteThreading(copy, domain, place, card)
          : card.list
            ? digestThreading(copy, domain, card)
            : questionThreading(copy, domain)),
        subject: isNote ? `Re: ${subject}` : subject,
        from,
        to: { name: '', address: copy.to },
        replyTo: replyAddress ? { name: from.name, address: replyAddress } : undefined,
        headers: {
          'Auto-Submitted': isNote ? 'auto-replied' : 'auto-generated',
          'X-Auto-Response-Suppress': 'All',
          'Content-Language': card.language,
        },
      };
      await sendWithFiles(smtp, mail, files, host.log);
      return {};
    },
    receive: config.inboundSecret ? inboundRoute(config.inboundSecret, read, host) : undefined,
    start: async () => folder?.start(),
    async stop() {
      await folder?.stop();
      await smtp.close();
    },
    async check() {
      const token = await tokens?.check();
      if (token && !token.ok) return [token];
      return (await Promise.all([token, smtp.check(), folder?.check()])).filter((finding) => !!finding);
    },
  };
}
