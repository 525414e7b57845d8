import { z } from 'zod';
import { fileSchema } from '../model/file.js';
import { formDraftSchema } from '../model/form.js';
import { standingSchema } from '../model/standing.js';
import { threadMessageSchema } from '../model/thread.js';
import { askBodySchema, messageBodySchema, recipientsBodySchema, startBodySchema } from './asking.js';
import { attestationSchema, keySetSchema } from './attestation.js';
import { auditEntrySchema, auditQuerySchema } from './audit.js';
import { pageOf, pageQuerySchema, waitQuerySchema } from './common.js';
import * as directory from './directory.js';
import { BYTES, linkedFilesSchema, uploadQuerySchema } from './files.js';
import { knownEntrySchema } from './history.js';
import * as jobs from './jobs.js';
import { policyBodySchema, policySchema } from './policies.js';
import * as questions from './questions.js';
import { statsQuerySchema, statsSchema } from './stats.js';
import { webhookBodySchema, webhookSchema, webhookWithSecretSchema } from './webhooks.js';
import { workflowBodySchema, workflowSchema } from './workflows.js';

export type Action =
  /** Learn who one is. */
  | 'identify'
  /** Read questions and jobs, with secrets masked. */
  | 'read'
  /** Read a secret answer. */
  | 'reveal'
  /** Ask, withdraw, and keep a job. */
  | 'ask'
  /** Answer as oneself. */
  | 'reply'
  /** Answer in anyone's name. */
  | 'answer'
  /** Make links that answer for someone. */
  | 'link'
  /** Read the directory, drafts, addresses, figures and the audit log. */
  | 'inspect'
  /** Change the directory, and reassign, resume or erase. */
  | 'manage'
  /** Open a session in the web inbox. */
  | 'signIn';

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** With `{name}` for each parameter. */
  path: string;
  /** What the caller must be allowed to do. With `none`, it needs no key. */
  action: Action | 'none';
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** Its body is a file, which the handler reads. */
  takesFile?: true;
  /** A JSON schema, or the media type of another kind of body. Absent for 204. */
  response?: z.ZodType | 'text/plain' | 'text/event-stream' | typeof BYTES;
  /** It answers 201 for something new. */
  creates?: true;
  /** It answers 202 when words were passed on to the agent. */
  passesOn?: true;
  /** It takes an `Idempotency-Key` header. */
  idempotent?: true;
}

type Details = Omit<Route, 'method' | 'path' | 'action' | 'summary'>;

function route<const D extends Details>(
  method: Route['method'],
  path: string,
  action: Route['action'],
  summary: string,
  details: D,
): Omit<Route, keyof Details> & D {
  return { method, path, action, summary, ...details };
}

const question = questions.askedQuestionSchema;
const ofQuestion = { response: question };
const upload = { query: uploadQuerySchema, takesFile: true, response: fileSchema, creates: true } as const;
const paged = <T>(item: z.ZodType<T>) => ({ query: pageQuerySchema, response: pageOf(item) });

/** Every route of the API. The server binds handlers to this table, and OpenAPI is generated from it. */
// biome-ignore format: a table reads best with a row to each route
export const routes = {
  ask: route('POST', '/api/questions', 'ask', 'Ask a question', { body: askBodySchema, response: questions.postedQuestionSchema, creates: true, idempotent: true }),
  askMessage: route('POST', '/api/messages', 'ask', "Ask the requests in an agent's output", { body: messageBodySchema, response: questions.messageResultSchema, idempotent: true }),
  checkRecipients: route('POST', '/api/recipients/check', 'ask', 'Check that this key could ask these people, groups or addresses', { body: recipientsBodySchema }),
  listQuestions: route('GET', '/api/questions', 'read', 'List questions', { query: questions.listQuerySchema, response: pageOf(question) }),
  getQuestion: route('GET', '/api/questions/{id}', 'read', 'Read a question, or wait for it to settle', { query: waitQuerySchema, response: question }),
  eraseQuestion: route('DELETE', '/api/questions/{id}', 'manage', 'Erase a settled question whose resume is done', {}),
  answer: route('POST', '/api/questions/{id}/answer', 'answer', 'Answer or dismiss a question', { body: questions.answerBodySchema, response: question, passesOn: true }),
  listMessages: route('GET', '/api/questions/{id}/messages', 'read', "List a question's messages, oldest first, or wait for the next", { query: questions.threadQuerySchema, response: pageOf(threadMessageSchema) }),
  sendMessage: route('POST', '/api/questions/{id}/messages', 'ask', 'Reply to those who have written about a question', { body: questions.agentMessageBodySchema, response: threadMessageSchema, creates: true, idempotent: true }),
  getDraft: route('GET', '/api/questions/{id}/draft', 'inspect', "Read a person's progress on a form", { query: questions.draftQuerySchema, response: formDraftSchema }),
  putDraft: route('PUT', '/api/questions/{id}/draft', 'answer', "Save a person's progress on a form", { body: questions.draftBodySchema, response: formDraftSchema }),
  cancel: route('POST', '/api/questions/{id}/cancel', 'ask', 'Withdraw a question', ofQuestion),
  reassign: route('POST', '/api/questions/{id}/reassign', 'manage', 'Put a question to other people instead', { body: questions.reassignBodySchema, response: question }),
  createLinks: route('POST', '/api/questions/{id}/links', 'link', 'Make links that answer for one person', { body: questions.linkBodySchema, response: questions.linksSchema }),
  resend: route('POST', '/api/questions/{id}/resend', 'manage', 'Send a pending question again', ofQuestion),
  resumeAgain: route('POST', '/api/questions/{id}/resume', 'manage', 'Deliver the outcome again', ofQuestion),
  history: route('GET', '/api/questions/{id}/history', 'read', "List a question's history, oldest first", { query: pageQuerySchema.extend({ limit: pageQuerySchema.shape.limit.unwrap().default(200) }), response: pageOf(knownEntrySchema.or(questions.historyEntrySchema)) }),
  attestation: route('GET', '/api/questions/{id}/attestation', 'read', 'Get a signed statement of how a question ended', { response: attestationSchema }),
  listFailedResumes: route('GET', '/api/resumes/failed', 'inspect', 'List resumes that have failed for good', paged(questions.failedResumeSchema)),
  events: route('GET', '/api/events', 'read', 'Follow questions as server-sent events', { query: questions.eventsQuerySchema, response: 'text/event-stream' }),

  viewLink: route('GET', '/api/answers/{token}', 'none', 'Read the question behind an answerUrl', { query: questions.linkQuerySchema, response: questions.linkViewSchema }),
  answerLink: route('POST', '/api/answers/{token}', 'none', 'Answer through an answerUrl', { body: questions.linkAnswerBodySchema, response: questions.linkViewSchema, passesOn: true }),
  putLinkDraft: route('PUT', '/api/answers/{token}/draft', 'none', 'Save progress on a form through an answerUrl', { body: questions.linkDraftBodySchema, response: questions.linkViewSchema }),
  storeLinkFile: route('POST', '/api/answers/{token}/files', 'none', 'Store a file, to give as the value through the same answerUrl', upload),

  storeFile: route('POST', '/api/files', 'ask', 'Store a file of up to 10 MB, to attach to a question', { ...upload, idempotent: true }),
  getFile: route('GET', '/api/files/{id}', 'read', 'Download a file that this name stored or asked for', { response: BYTES }),
  listFiles: route('GET', '/api/questions/{id}/files', 'read', "List a question's attachments and its answer's files, each with a link", { response: linkedFilesSchema }),

  listJobs: route('GET', '/api/jobs', 'read', 'List the jobs that hold a mode or activity', paged(jobs.listedJobSchema)),
  putJob: route('PUT', '/api/jobs/{jobId}', 'ask', "Set or infer a job's mode", { body: jobs.jobBodySchema, response: jobs.jobSchema }),
  getJob: route('GET', '/api/jobs/{jobId}', 'read', 'Read a job', { response: jobs.jobSchema }),
  eraseJob: route('DELETE', '/api/jobs/{jobId}', 'manage', "Erase a job's mode and activity, leaving its questions", {}),
  cancelJob: route('POST', '/api/jobs/{jobId}/cancel', 'ask', 'Withdraw all that a job has pending', { response: jobs.jobCancellationSchema }),
  addActivity: route('POST', '/api/jobs/{jobId}/activity', 'ask', "Add to a job's activity", { body: jobs.activityBodySchema, response: jobs.activityReceiptSchema }),
  listActivity: route('GET', '/api/jobs/{jobId}/activity', 'read', "List a job's activity, oldest first", paged(jobs.activityEntrySchema)),
  prompt: route('GET', '/api/prompt', 'read', 'Get the text that teaches a model the tags', { query: jobs.promptQuerySchema, response: 'text/plain' }),

  listWorkflows: route('GET', '/api/workflows', 'inspect', 'List workflows', paged(workflowSchema)),
  putWorkflow: route('PUT', '/api/workflows/{name}', 'manage', 'Store a workflow', { body: workflowBodySchema, response: workflowSchema }),
  getWorkflow: route('GET', '/api/workflows/{name}', 'inspect', 'Read a workflow', { response: workflowSchema }),
  deleteWorkflow: route('DELETE', '/api/workflows/{name}', 'manage', 'Delete a workflow', {}),
  startWorkflow: route('POST', '/api/workflows/{name}/start', 'ask', "Ask for a workflow's missing inputs", { body: startBodySchema, response: question, creates: true, idempotent: true }),

  listPeople: route('GET', '/api/people', 'inspect', 'List people', paged(directory.personSchema)),
  putPerson: route('PUT', '/api/people/{name}', 'manage', 'Store a person', { body: directory.personBodySchema, response: directory.personSchema }),
  getPerson: route('GET', '/api/people/{name}', 'inspect', 'Read a person', { response: directory.personSchema }),
  deletePerson: route('DELETE', '/api/people/{name}', 'manage', 'Delete a person. With revoke, take them off every open question; with erase, also out of all history', { query: directory.removalQuerySchema }),
  countOpenQuestions: route('GET', '/api/people/{name}/open-questions', 'inspect', 'Count the open questions that a person could answer or has voted on', { response: z.object({ count: z.number() }) }),
  createAddressLink: route('POST', '/api/people/{name}/address-link', 'manage', 'Make a one-time link that adds the chat which opens it to a person, and replaces any earlier one', { body: directory.addressLinkBodySchema, response: directory.addressLinkSchema, creates: true }),
  createInboxLink: route('POST', '/api/people/{name}/inbox-link', 'manage', "Make the link to a person's own inbox, which is shown this once and replaces any earlier one", { response: directory.inboxLinkSchema, creates: true }),
  revokeInboxLink: route('DELETE', '/api/people/{name}/inbox-link', 'manage', "Revoke the link to a person's own inbox", {}),

  listGroups: route('GET', '/api/groups', 'inspect', 'List groups', paged(directory.groupSchema)),
  putGroup: route('PUT', '/api/groups/{name}', 'manage', 'Store a group', { body: directory.groupBodySchema, response: directory.groupSchema }),
  getGroup: route('GET', '/api/groups/{name}', 'inspect', 'Read a group', { response: directory.groupSchema }),
  deleteGroup: route('DELETE', '/api/groups/{name}', 'manage', 'Delete a group', {}),

  listPolicies: route('GET', '/api/policies', 'inspect', 'List policies', paged(policySchema)),
  putPolicy: route('PUT', '/api/policies/{name}', 'manage', 'Store a policy on who must approve', { body: policyBodySchema, response: policySchema }),
  getPolicy: route('GET', '/api/policies/{name}', 'inspect', 'Read a policy', { response: policySchema }),
  deletePolicy: route('DELETE', '/api/policies/{name}', 'manage', 'Delete a policy', {}),

  listStanding: route('GET', '/api/standing', 'inspect', 'List the standing approvals that are in force', paged(standingSchema)),
  revokeStanding: route('DELETE', '/api/standing/{id}', 'manage', 'Revoke a standing approval', {}),

  listWebhooks: route('GET', '/api/webhooks', 'inspect', 'List webhooks', paged(webhookSchema)),
  putWebhook: route('PUT', '/api/webhooks/{name}', 'manage', 'Register a webhook, keeping its secret if it has one', { body: webhookBodySchema, response: webhookWithSecretSchema }),
  getWebhook: route('GET', '/api/webhooks/{name}', 'inspect', 'Read a webhook', { response: webhookSchema }),
  deleteWebhook: route('DELETE', '/api/webhooks/{name}', 'manage', 'Delete a webhook', {}),
  rotateWebhook: route('POST', '/api/webhooks/{name}/rotate', 'manage', 'Give a webhook a new secret', { body: directory.rotationBodySchema, response: webhookWithSecretSchema }),

  listKeys: route('GET', '/api/keys', 'inspect', 'List keys', paged(directory.keySchema)),
  createKey: route('POST', '/api/keys', 'manage', 'Make a key, which is shown this once', { body: directory.keyBodySchema, response: directory.newKeySchema, creates: true }),
  revokeKey: route('DELETE', '/api/keys/{id}', 'manage', 'Revoke a key', {}),
  whoAmI: route('GET', '/api/me', 'identify', 'Describe the calling key', { response: directory.callerSchema }),

  listAudit: route('GET', '/api/audit', 'inspect', 'List the audit log', { query: auditQuerySchema, response: pageOf(auditEntrySchema) }),
  attestationKeys: route('GET', '/.well-known/jwks.json', 'none', 'Get the public keys that attestations verify with', { response: keySetSchema }),
  stats: route('GET', '/api/stats', 'inspect', 'Read counts, rates and answer times', { query: statsQuerySchema, response: statsSchema }),
  health: route('GET', '/healthz', 'none', 'Check that the server runs', { response: z.object({ status: z.literal('ok') }) }),
  ready: route('GET', '/readyz', 'none', 'Check that the server can reach Redis', { response: z.object({ status: z.literal('ok') }) }),
} satisfies Record<string, Route>;

export type RouteName = keyof typeof routes;
