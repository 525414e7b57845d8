import type { Act } from '../broker/audit.js';
import { isRecord } from '../model/request.js';
import { type Route, type RouteName, routes } from '../protocol/routes.js';

/** What the audit log calls each route. Null where the broker writes the entry, since it knows more. */
const ACTIONS: Partial<Record<RouteName, string | null>> = {
  putPerson: 'person.put',
  deletePerson: 'person.delete',
  createAddressLink: 'person.address-link.create',
  createInboxLink: 'person.inbox-link.create',
  revokeInboxLink: 'person.inbox-link.revoke',
  putGroup: 'group.put',
  deleteGroup: 'group.delete',
  putPolicy: 'policy.put',
  deletePolicy: 'policy.delete',
  revokeStanding: 'standing.revoke',
  putWebhook: 'webhook.put',
  deleteWebhook: 'webhook.delete',
  rotateWebhook: 'webhook.rotate',
  putWorkflow: 'workflow.put',
  deleteWorkflow: 'workflow.delete',
  createKey: null,
  revokeKey: null,
  reassign: 'question.reassign',
  resend: 'question.resend',
  createLinks: 'question.link',
  resumeAgain: 'question.resume',
  eraseQuestion: 'question.erase',
  eraseJob: 'job.erase',
};

/** The fields of a call that say who may do what. No other is kept, since a URL or header may hold a secret. */
// biome-ignore format: one list
const DETAILS = ['addresses', 'subject', 'issuer', 'members', 'away', 'rotation', 'keys', 'when', 'to', 'quorum', 'signIn', 'for', 'by', 'channel', 'revoke'];

/** Every call that manages or makes a link is recorded, so a new route cannot be left out. */
export function actOf(name: RouteName, target: string, given: unknown): Act | null {
  const route: Route = routes[name];
  const action = ACTIONS[name];
  if ((route.action !== 'manage' && route.action !== 'link') || action === null) return null;
  const fields = isRecord(given) ? given : {};
  if (fields.erase === true) return { action: 'person.erase', target };
  const kept = Object.entries(fields).filter(
    ([field, value]) => DETAILS.includes(field) && value !== undefined && value !== false,
  );
  return { action: action ?? name, target, detail: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}
