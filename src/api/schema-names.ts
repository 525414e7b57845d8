import { z } from 'zod';
import * as closure from '../model/closure.js';
import * as file from '../model/file.js';
import * as form from '../model/form.js';
import * as problem from '../model/problem.js';
import * as question from '../model/question.js';
import { requestSchema, valueSchema } from '../model/request.js';
import { standingSchema } from '../model/standing.js';
import * as thread from '../model/thread.js';
import { writtenRequestSchema } from '../model/written-request.js';
import * as asking from '../protocol/asking.js';
import * as attestation from '../protocol/attestation.js';
import * as audit from '../protocol/audit.js';
import { errorEnvelopeSchema } from '../protocol/common.js';
import * as directory from '../protocol/directory.js';
import * as files from '../protocol/files.js';
import * as history from '../protocol/history.js';
import * as jobs from '../protocol/jobs.js';
import * as policies from '../protocol/policies.js';
import * as questions from '../protocol/questions.js';
import * as stats from '../protocol/stats.js';
import * as webhooks from '../protocol/webhooks.js';
import * as workflows from '../protocol/workflows.js';

const EXPORTED = {
  ...closure,
  ...file,
  ...form,
  ...problem,
  ...question,
  ...thread,
  ...asking,
  ...attestation,
  ...audit,
  ...directory,
  ...files,
  ...history,
  ...jobs,
  ...policies,
  ...questions,
  ...stats,
  ...webhooks,
  ...workflows,
  standingSchema,
  valueSchema,
};

/** Each schema's name in the OpenAPI document. `personSchema` is `Person`, and the last rows are the exceptions. */
export const SCHEMA_NAMES = new Map<unknown, string>([
  ...Object.entries(EXPORTED)
    .filter(([, value]) => value instanceof z.ZodType)
    .map(([name, schema]): [unknown, string] => [
      schema,
      name.replace(/Schema$/, '').replace(/^./, (first) => first.toUpperCase()),
    ]),
  [writtenRequestSchema, 'Request'],
  [requestSchema, 'StandardRequest'],
  [questions.askedQuestionSchema, 'Question'],
  [question.questionSchema, 'SharedQuestion'],
  [asking.toSchema, 'Recipients'],
  [errorEnvelopeSchema, 'Error'],
]);
