import { z } from 'zod';
import { AddressError, builtIn, type Transport } from '../../src/channel/index.js';
import { Bot } from './bot.js';
import { ROOM, settings } from './config.js';
import { fits } from './draw.js';
import { inbound } from './inbound.js';
import { CAN } from './inputs.js';
import { edit, post } from './outbound.js';

export const configureTeams = builtIn({
  name: 'teams',
  needs: 'TEAMS_APP_ID, TEAMS_APP_SECRET and TEAMS_TENANT_ID',
  switches: ['TEAMS_APP_ID', 'TEAMS_APP_SECRET', 'TEAMS_TENANT_ID'],
  settings,
  connect(config, host): Transport {
    const bot = new Bot(config, host.state);
    return {
      can: CAN,
      matchesByEmail: true,
      fits,
      receive: inbound(bot, host),
      post: (to, card) => post(bot, to, card),
      edit: (ref, card, copy) => edit(bot, ref, card, copy),
      editDigest: (ref, card) => edit(bot, ref, card, null),
      check: () => bot.check(host.publicUrl),
      parseAddress(address) {
        if (z.guid().safeParse(address).success) return { address: address.toLowerCase() };
        // A channel's link holds its id in this form.
        const room = address.replace(/%3a/i, ':').replace('%40', '@');
        if (ROOM.test(room)) return { address: room, shared: true };
        throw new AddressError(
          "Give a person's object ID, or a channel's ID, such as teams:19:abc@thread.tacv2. A registered person needs only their email address, and gets the rest when they add the app.",
        );
      },
    };
  },
});
