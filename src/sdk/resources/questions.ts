import type { Attachment } from '../../model/file.js';
import { type FormDraft, formDraftSchema } from '../../model/form.js';
import { type Attestation, attestationSchema } from '../../protocol/attestation.js';
import type { Page } from '../../protocol/common.js';
import { linkedFilesSchema } from '../../protocol/files.js';
import {
  type AnswerBody,
  type AskedQuestion,
  askedQuestionSchema,
  type FailedResume,
  failedResumeSchema,
  type HistoryEntry,
  historyEntrySchema,
  type Links,
  type ListQuery,
  linksSchema,
  spreadMetadata,
} from '../../protocol/questions.js';
import { type Abortable, path, type Transport } from '../transport.js';
import { getPage, type PageOptions } from './pages.js';

export class Questions {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** With `wait`, in seconds, returns as soon as the question settles or that time has passed. */
  async get(id: string, { wait, signal }: { wait?: number } & Abortable = {}): Promise<AskedQuestion> {
    return this.#transport.json(askedQuestionSchema, {
      method: 'GET',
      path: path`/api/questions/${id}`,
      query: { wait },
      heldMs: (wait ?? 0) * 1000,
      signal,
    });
  }

  async list({ metadata, ...filters }: Partial<ListQuery> & Abortable = {}): Promise<Page<AskedQuestion>> {
    return getPage(this.#transport, askedQuestionSchema, '/api/questions', {
      ...filters,
      ...spreadMetadata(metadata),
    });
  }

  async history(id: string, page?: PageOptions): Promise<Page<HistoryEntry>> {
    return getPage(this.#transport, historyEntrySchema, path`/api/questions/${id}/history`, page);
  }

  /** Its attachments and then its answer's files, each with a link that needs no key. */
  async files(id: string): Promise<Attachment[]> {
    const call = { method: 'GET', path: path`/api/questions/${id}/files` } as const;
    return (await this.#transport.json(linkedFilesSchema, call)).data;
  }

  /** A signed statement of how it ended, for `verifyAttestation`. */
  async attestation(id: string): Promise<Attestation> {
    return this.#transport.json(attestationSchema, {
      method: 'GET',
      path: path`/api/questions/${id}/attestation`,
    });
  }

  /** Withdraws it. */
  async cancel(id: string): Promise<AskedQuestion> {
    return this.#change(path`/api/questions/${id}/cancel`);
  }

  /** Needs an admin key, as do the methods below. */
  async answer(id: string, reply: AnswerBody): Promise<AskedQuestion> {
    return this.#change(path`/api/questions/${id}/answer`, reply);
  }

  async reassign(id: string, to: string | string[]): Promise<AskedQuestion> {
    return this.#change(path`/api/questions/${id}/reassign`, { to });
  }

  /** Sends a pending question to those whom it has not reached, or else to all whom it waits for. */
  async resend(id: string): Promise<AskedQuestion> {
    return this.#change(path`/api/questions/${id}/resend`);
  }

  /** Delivers the outcome again. */
  async resume(id: string): Promise<AskedQuestion> {
    return this.#change(path`/api/questions/${id}/resume`);
  }

  async failedResumes(page?: PageOptions): Promise<Page<FailedResume>> {
    return getPage(this.#transport, failedResumeSchema, '/api/resumes/failed', page);
  }

  /** What `by` has entered of a form so far, on any channel. */
  async getDraft(id: string, by?: string): Promise<FormDraft> {
    const route = path`/api/questions/${id}/draft`;
    return this.#transport.json(formDraftSchema, { method: 'GET', path: route, query: { by } });
  }

  async putDraft(id: string, values: Record<string, unknown>, by?: string): Promise<FormDraft> {
    const route = path`/api/questions/${id}/draft`;
    return this.#transport.json(formDraftSchema, { method: 'PUT', path: route, body: { values, by } });
  }

  /** Links with which `by` can answer, for an app that shows the question itself. */
  async links(id: string, by: string): Promise<Links> {
    const route = path`/api/questions/${id}/links`;
    return this.#transport.json(linksSchema, { method: 'POST', path: route, body: { by }, repeatable: true });
  }

  async delete(id: string): Promise<void> {
    await this.#transport.text({ method: 'DELETE', path: path`/api/questions/${id}` });
  }

  #change(route: string, body?: object): Promise<AskedQuestion> {
    return this.#transport.json(askedQuestionSchema, { method: 'POST', path: route, body });
  }
}
