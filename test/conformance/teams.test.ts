import { randomUUID } from 'node:crypto';
import { wordsOf } from '../../src/sandbox/stand-ins/teams/card.js';
import { chatOf, startTeamsStandIn } from '../../src/sandbox/stand-ins/teams/index.js';
import { conform, outages } from './support.js';

const teams = await startTeamsStandIn({ allInstalled: true });
const { down, switchFor } = outages();
teams.setFaults((_call, conversation) => (down.has(conversation) ? { status: 502 } : undefined));

await conform(teams, {
  forms: 'lines',
  async newPlayer() {
    const user = randomUUID();
    const conversation = chatOf(user);
    await teams.deliver({ ...teams.activity(user), type: 'conversationUpdate' });
    return {
      address: `teams:${user}`,
      seen: () =>
        teams.tenant.messages
          .filter((sent) => sent.conversation === conversation && sent.card)
          .map((sent) => ({ sent, text: [wordsOf(sent.card), sent.remark].join('\n') })),
      reply: async ({ sent }, text) => (await teams.write(user, text, { conversation, under: sent })).again,
      write: (text) => teams.write(user, text),
      press: ({ sent }, label) => teams.press(user, sent, label),
      setDown: switchFor(conversation),
    };
  },
});
