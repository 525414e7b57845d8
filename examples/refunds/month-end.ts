import { Askwire } from 'askwire';
import { APPROVERS, approversIn } from './approvers.js';
import { openOffice } from './office.js';
import { requestFor } from './payments.js';

const refunds = Array.from({ length: 40 }, (_, index) => ({
  order: String(1001 + index),
  amount: 20 + ((index * 37) % 400),
  requestedBy: 'support',
}));
/** Ann doubts these. */
const DOUBTFUL = ['1007', '1023'];

const office = await openOffice();
try {
  // Each approver would rather have one message than forty. A real wait would be more like "15m".
  const admin = new Askwire({ url: office.url, key: office.adminKey });
  for (const [name, address] of Object.entries(APPROVERS))
    await admin.people.put(name, { addresses: [address], digest: '5s' });
  await admin.groups.put('finance', { members: Object.keys(APPROVERS) });
  const { key } = await admin.keys.create({ name: 'refund-bot', role: 'agent' });

  // All four must approve each refund, so that each of them has the whole list to clear.
  const agent = new Askwire({ url: office.url, key });
  const requests = refunds.map((refund) => ({ ...requestFor(refund), id: refund.order }));
  const deciding = agent.askAll(requests, { to: 'finance', quorum: 4 });

  const approvers = await approversIn(office, DOUBTFUL);
  for (const { name, messages, clear } of approvers) {
    const actions = await clear();
    console.log(`${name}: ${messages} message, ${actions.length} actions: ${actions.join(', ')}.`);
  }
  const results = await deciding;
  const refused = results.filter((result) => result.status !== 'answered' || !result.value);
  const orders = refused.map(({ requestId }) => requestId).join(' and ');
  console.log(`Approved ${results.length - refused.length} refunds, and not those for ${orders}.`);
} finally {
  await office.close();
}
