import {
  AddressError,
  type ChannelDefinition,
  DeliveryError,
  type Endpoint,
  postSigned,
  WEBHOOK_RETRY_DELAYS,
} from '../../src/channel/index.js';
import { type Post, renderAsked, renderEnding } from './render.js';

/** Posts questions to other systems, which answer through the `answerUrl`. */
export function webhookChannel(find: (name: string) => Promise<Endpoint | null>): ChannelDefinition {
  const deliver = async (name: string, { id, event }: Post): Promise<void> => {
    const endpoint = await find(name);
    if (!endpoint)
      throw new DeliveryError('The webhook is no longer registered.', {
        code: 'not_registered',
        retryable: false,
      });
    await postSigned(endpoint, id, event);
  };
  return {
    name: 'webhook',
    create: () => ({
      retryDelays: WEBHOOK_RETRY_DELAYS,
      async parseAddress(name) {
        const endpoint = await find(name);
        if (endpoint) return { address: endpoint.name };
        throw new AddressError(
          'No webhook of that name is registered for questions. Register it at /api/webhooks/{name}.',
        );
      },
      async send(copy) {
        await deliver(copy.to, renderAsked(copy));
        return {};
      },
      async update(copy) {
        const ending = renderEnding(copy);
        if (ending) await deliver(copy.to, ending);
      },
    }),
  };
}
