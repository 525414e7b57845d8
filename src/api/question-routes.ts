import type { Response } from 'express';
import type { AskResult } from '../broker/ask/index.js';
import type { Broker } from '../broker/index.js';
import type { PostedQuestion } from '../protocol/questions.js';
import { authenticate } from './auth.js';
import type { Bind } from './bind.js';
import { streamEvents } from './event-stream.js';

function asked(res: Response, { question, isNew }: AskResult): PostedQuestion {
  res.status(isNew ? 201 : 200);
  return question;
}

function replied<View>(res: Response, { view, isPassedOn }: { view: View; isPassedOn: boolean }): View {
  res.status(isPassedOn ? 202 : 200);
  return view;
}

export function bindQuestionRoutes(bind: Bind, broker: Broker): void {
  const { asker, questions, answering, links, resumes, threads } = broker;

  bind('ask', async ({ caller, body, idempotencyKey, res }) =>
    asked(res, await asker.ask(caller, body, idempotencyKey)),
  );
  bind('askMessage', ({ caller, body, idempotencyKey }) => asker.askMessage(caller, body, idempotencyKey));
  bind('startWorkflow', async ({ caller, param, body, idempotencyKey, res }) =>
    asked(res, await asker.start(caller, param, body, idempotencyKey)),
  );

  bind('listQuestions', ({ caller, query }) => questions.list(caller, query));
  bind('getQuestion', async ({ caller, param, query, signal, req }) => {
    const question = await questions.get(caller, param, { waitMs: query.wait * 1000, signal });
    // The key may have been revoked during the wait.
    if (query.wait > 0) await authenticate(broker, req, 'read');
    return question;
  });
  bind('history', ({ caller, param, query }) => questions.history(caller, param, query));
  bind('attestation', ({ caller, param }) => broker.attestations.attest(caller, param));
  bind('attestationKeys', () => broker.attestations.keys());
  bind('listAudit', ({ query }) => broker.audit.list(query));
  bind('events', (call) => streamEvents(broker, call));

  bind('listMessages', async ({ caller, param, query, signal, req }) => {
    const messages = await threads.list(caller, param, query.after, { waitMs: query.wait * 1000, signal });
    if (query.wait > 0) await authenticate(broker, req, 'read');
    return messages;
  });
  bind('sendMessage', async ({ caller, param, body, idempotencyKey, res }) => {
    const { sent, isNew } = await threads.reply(caller, param, body, idempotencyKey);
    res.status(isNew ? 201 : 200);
    return sent;
  });

  bind('answer', async ({ caller, param, body, res }) =>
    replied(res, await answering.answer(caller, param, body)),
  );
  bind('getDraft', ({ caller, param, query }) => answering.getDraft(caller, param, query.by));
  bind('putDraft', ({ caller, param, body }) => answering.putDraft(caller, param, body.by, body.values));
  bind('createLinks', ({ caller, param, body }) => answering.createLinks(caller, param, body.by));
  bind('cancel', ({ caller, param }) => questions.cancel(caller, param));
  bind('reassign', ({ caller, param, body }) => questions.reassign(caller, param, [body.to].flat()));
  bind('eraseQuestion', ({ param }) => questions.erase(param));
  bind('resend', ({ caller, param }) => questions.resend(caller, param));
  bind('resumeAgain', ({ caller, param }) => resumes.again(caller, param));
  bind('listFailedResumes', ({ query }) => resumes.listFailed(query));
  bind('stats', ({ query }) => broker.stats(query));

  bind('viewLink', async ({ param, query, signal, req }) => {
    if (req.method === 'GET') await links.noteOpened(param);
    return links.view(param, { waitMs: query.wait * 1000, signal }, query.after);
  });
  bind('answerLink', async ({ param, body, res }) => replied(res, await links.answer(param, body)));
  bind('putLinkDraft', ({ param, body }) => links.putDraft(param, body));
}
