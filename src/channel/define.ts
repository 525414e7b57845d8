import { translator } from '../messages/index.js';
import { blankCard } from '../present/card.js';
import { presentCopy } from '../present/question.js';
import type { BrokerHost, NotifyingChannel } from './broker-host.js';
import type { ChannelDefinition } from './channel.js';
import { Exchange } from './talk/exchange.js';
import { sendQuestion } from './talk/send.js';
import { closeDigest, sendDigest } from './talk/send-digest.js';
import { Sender } from './talk/sender.js';
import { regionFor, type Talk } from './talk/talk.js';
import { show } from './talk/tell.js';
import type { Transport, TransportHost } from './transport.js';

/** Makes a channel of a transport. It gets its wording, matching, receipts and loop guard from the broker. */
export function defineChannel(name: string, connect: (host: TransportHost) => Transport): ChannelDefinition {
  return {
    name,
    create(host: BrokerHost): NotifyingChannel {
      const transport = connect({
        ...host,
        emit: (event) => new Exchange(talk, event).run(),
        open: (origin) => new Sender(talk, origin, false).open(origin.copyId),
        regionOf: (from) => regionFor(talk, from),
        notStored() {
          const t = translator(host.notices.region);
          return { ...blankCard('notice', t), text: t('notice.notStored') };
        },
      });
      const talk: Talk = { host, transport, can: transport.can };
      const { capped, intrusive, retryDelays, receive, can } = transport;
      return {
        ...{ capped, intrusive, retryDelays, receive },
        call: can.call,
        matchesByEmail: transport.matchesByEmail,
        parseAddress: (address) => transport.parseAddress(address),
        send: (copy) => sendQuestion(talk, copy),
        sendDigest: can.digests === false ? undefined : (digest, copies) => sendDigest(talk, digest, copies),
        notify: (notice, isRetry) => show(talk, notice, { isRetry }),
        isMember: async (from, copy) => transport.isMember?.({ from }, copy),
        update: can.edit
          ? async (copy) =>
              copy.ref ? transport.edit?.(copy.ref, presentCopy(copy, can), copy) : closeDigest(talk, copy)
          : undefined,
        linkFor: transport.linkFor?.bind(transport),
        start: transport.start?.bind(transport),
        stop: transport.stop?.bind(transport),
        check: transport.check?.bind(transport),
      };
    },
  };
}
