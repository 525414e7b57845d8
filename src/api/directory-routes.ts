import { orRefuse } from '../broker/errors.js';
import type { Broker } from '../broker/index.js';
import { pageThrough } from '../broker/query/paging.js';
import { checkShape } from '../model/problem.js';
import { millisecondsOf, nameSchema } from '../protocol/common.js';
import { callerSchema } from '../protocol/directory.js';
import type { Bind } from './bind.js';

function nameOf(param: string): string {
  return orRefuse(checkShape(nameSchema, param.normalize('NFC')), 'name');
}

function byName({ name }: { name: string }): string {
  return name.toLowerCase();
}

export function bindDirectoryRoutes(
  bind: Bind,
  {
    asker,
    directory,
    policies,
    standing,
    webhooks,
    workflows,
    access,
    inboxLinks,
    addressLinks,
    erasures,
  }: Broker,
): void {
  bind('listPeople', async ({ query }) => pageThrough(await directory.listPeople(), byName, query));
  bind('putPerson', ({ param, body }) => directory.putPerson(nameOf(param), body));
  bind('getPerson', ({ param }) => directory.getPerson(param));
  bind('deletePerson', ({ caller, param, query }) =>
    query.erase
      ? erasures.erase(param, caller.name)
      : directory.deletePerson(param, query.revoke ? caller.name : undefined),
  );
  bind('countOpenQuestions', async ({ param }) => ({ count: await directory.countOpenQuestions(param) }));
  bind('createAddressLink', async ({ param, body, res }) => {
    const link = await addressLinks.create(param, body.channel);
    res.status(201);
    return link;
  });
  bind('createInboxLink', async ({ param, res }) => {
    const link = await inboxLinks.create(param);
    res.status(201);
    return link;
  });
  bind('revokeInboxLink', ({ param }) => inboxLinks.revoke(param));

  bind('listGroups', async ({ query }) => pageThrough(await directory.listGroups(), byName, query));
  bind('putGroup', ({ param, body }) => directory.putGroup(nameOf(param), body));
  bind('getGroup', ({ param }) => directory.getGroup(param));
  bind('deleteGroup', ({ param }) => directory.deleteGroup(param));

  bind('listPolicies', async ({ query }) => pageThrough(await policies.list(), byName, query));
  bind('putPolicy', ({ param, body }) => policies.put(nameOf(param), body));
  bind('getPolicy', ({ param }) => policies.get(param));
  bind('deletePolicy', ({ param }) => policies.delete(param));

  bind('listStanding', async ({ query }) => pageThrough(await standing.list(), ({ id }) => id, query));
  bind('revokeStanding', ({ param }) => standing.revoke(param));

  bind('listWebhooks', async ({ query }) => pageThrough(await webhooks.list(), byName, query));
  bind('putWebhook', ({ param, body }) => webhooks.put(nameOf(param), body));
  bind('getWebhook', ({ param }) => webhooks.get(param));
  bind('deleteWebhook', ({ param }) => webhooks.delete(param));
  bind('rotateWebhook', ({ param, body }) => webhooks.rotate(param, millisecondsOf(body.overlap ?? '24h')));

  bind('listWorkflows', async ({ query }) => pageThrough(await workflows.list(), byName, query));
  bind('putWorkflow', ({ param, body }) => workflows.put(nameOf(param), body));
  bind('getWorkflow', ({ param }) => workflows.get(param));
  bind('deleteWorkflow', ({ param }) => workflows.delete(param));

  bind('listKeys', async ({ query }) =>
    pageThrough(await access.listKeys(), ({ createdAt, id }) => createdAt + id, query),
  );
  bind('createKey', async ({ caller, body, res }) => {
    const key = await access.createKey(caller, body);
    res.status(201);
    return key;
  });
  bind('revokeKey', ({ caller, param }) => access.revokeKey(caller, param));
  bind('checkRecipients', ({ caller, body }) => asker.checkRecipients(caller, body.to));
  bind('whoAmI', ({ caller }) => callerSchema.parse({ ...caller, defaultTo: asker.defaultTo(caller) }));
}
