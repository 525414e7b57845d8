import { hash } from 'node:crypto';
import { CompactSign } from 'jose';
import {
  type Approver,
  ATTESTATION_TYPE,
  type Attestation,
  type AttestationClaims,
  type KeySet,
} from '../protocol/attestation.js';
import { knownEntrySchema } from '../protocol/history.js';
import type { HistoryEntry } from '../protocol/questions.js';
import type { QuestionRecord, Settlement } from '../store/record.js';
import type { Principal } from './auth/principal.js';
import { readFor } from './change-question.js';
import type { Core } from './core.js';
import { Refusal } from './errors.js';
import { isoTime } from './views.js';

/** Signed statements of how questions ended. Each is made when it is asked for, from what is stored. */
export class Attestations {
  constructor(private readonly core: Pick<Core, 'store' | 'keyring'>) {}

  async attest(caller: Principal, id: string): Promise<Attestation> {
    const record = await readFor(this.core, caller, id);
    const { settlement } = record.progress;
    if (!settlement)
      throw new Refusal('not_settled', 'This question is still pending. Wait for it to settle.');
    const history = await this.core.store.questions.history(id, 0, 2 ** 31);
    // Nothing is signed with a key that could be forgotten.
    await this.keys();
    const { kid, privateKey } = this.core.keyring.attestingKey;
    const jws = await new CompactSign(Buffer.from(JSON.stringify(claimsOf(record, settlement, history))))
      .setProtectedHeader({ alg: 'EdDSA', typ: ATTESTATION_TYPE, kid })
      .sign(privateKey);
    return { jws };
  }

  /** The public key of every secret that a server here has held. They are stored, so they outlast their secrets. */
  async keys(): Promise<KeySet> {
    const all = await this.core.store.keepPublicKeys(this.core.keyring.publicKeys);
    return {
      keys: [...all].map(([kid, x]) => ({ kty: 'OKP', crv: 'Ed25519', alg: 'EdDSA', use: 'sig', kid, x })),
    };
  }
}

function claimsOf(
  record: QuestionRecord,
  settlement: Settlement,
  history: HistoryEntry[],
): AttestationClaims {
  const { id, asked } = record;
  const used = settlement.reason === 'standing' ? settlement.standing : undefined;
  return {
    questionId: id,
    owner: asked.owner,
    status: settlement.status,
    reason: settlement.reason,
    value: settlement.answer?.value ?? null,
    request: asked.request,
    metadata: asked.metadata ?? null,
    policies: asked.policies ?? [],
    requestedBy: asked.requestedBy?.name ?? null,
    settledAt: isoTime(settlement.at),
    contextSha256: asked.context ? hash('sha256', asked.context) : null,
    attachments: asked.attachments ?? [],
    approvers: approversOf(record, settlement, history),
    standing: used && asked.remember && { ...used, scope: asked.remember.scope },
  };
}

/** The record says whose word counts, and the history how it was given. */
function approversOf(
  { progress }: QuestionRecord,
  { reason, answer, by, at, standing }: Settlement,
  history: HistoryEntry[],
): Approver[] {
  if ((reason !== 'person' && !standing) || by === null || answer?.value === false) return [];
  const entries = history.flatMap((entry) => knownEntrySchema.safeParse(entry).data ?? []);
  const said = entries.filter((entry) => entry.type === 'vote' || entry.type === 'outcome');
  return (progress.votes ?? [{ by, at: standing?.createdAt ?? isoTime(at) }]).map((vote) => ({
    by: vote.by,
    via: said.findLast((entry) => entry.by === vote.by)?.proof?.via ?? 'unknown',
    at: vote.at,
  }));
}
