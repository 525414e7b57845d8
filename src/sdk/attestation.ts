import { describeProblems } from '../model/problem.js';
import { sortedJson, type Value } from '../model/request.js';
import { hasSecret } from '../model/secrets.js';
import {
  type Approver,
  ATTESTATION_TYPE,
  type AttestationClaims,
  claimsSchema,
  type KeySet,
} from '../protocol/attestation.js';
import { AskwireError } from './error.js';
import type { RequestInput } from './request-types.js';

/** What is about to be done, and whose approval it needs. Build it from your own data, never from the agent's word. */
export interface ExpectedApproval {
  /** All that the person must have been asked, down to the buttons' labels. Its `id` counts only if it is given. */
  request: RequestInput;
  /** Default: none, since the agent could say anything there. */
  context?: string;
  /** The SHA-256 of each attachment, in hex and in any order. Default: none. */
  attachments?: string[];
  /** Pass whatever context the agent wrote, and unless `attachments` is given, whatever it attached. */
  allowAnyContext?: boolean;
  /** Default: none. */
  metadata?: unknown;
  /** Default: true. */
  value?: Value;
  /** The name of the key that must have asked. */
  owner?: string;
  /** A policy that it must have fallen under. */
  policy?: string;
  /** The person who must have been barred as its requester. */
  requestedBy?: string;
  /** How many must have approved. Default: one, or with `allowRule` none. */
  minApprovers?: number;
  /** The only people whose approval counts. */
  approvers?: string[];
  /** The ways of answering that count. Default: `channel`, `link` and `session`, so not an admin key's word. */
  via?: Approver['via'][];
  /** How long ago it may have settled. */
  maxAgeMs?: number;
  /** Also pass a standing approval of exactly this scope. Its approver saw the scope, and not this request. */
  standingScope?: string;
  /** Also pass a value that a timeout, a mode or another rule gave. */
  allowRule?: boolean;
}

/**
 * Returns the claims if `jws` is signed by one of `keys` and approves exactly what is expected. Otherwise it throws
 * an `AskwireError` with the code `not_approved`. It calls no server, so using each `questionId` once is up to you.
 */
export async function verifyAttestation(
  jws: string,
  keys: KeySet,
  expected: ExpectedApproval,
): Promise<AttestationClaims> {
  const claims = await claimsOf(jws, keys);
  const {
    context,
    metadata = null,
    value = true,
    owner,
    policy,
    requestedBy,
    maxAgeMs,
    allowRule,
  } = expected;
  const { via = ['channel', 'link', 'session'], minApprovers = allowRule ? 0 : 1 } = expected;
  const isByPerson = claims.standing
    ? claims.standing.scope === expected.standingScope
    : claims.reason === 'person';
  const counted = (isByPerson ? claims.approvers : []).filter(
    (each) => via.includes(each.via) && (expected.approvers?.includes(each.by) ?? true),
  );
  const least = Math.max(minApprovers, isByPerson ? 1 : 0);
  const isFresh = maxAgeMs === undefined || Date.now() - Date.parse(claims.settledAt) <= maxAgeMs;
  // biome-ignore format: a row to each check
  const checks: [field: string, holds: boolean, otherwise: string][] = [
    ['status', claims.status === 'answered', `The question ended as ${claims.status}.`],
    ['reason', isByPerson || allowRule === true, `A rule gave the answer (${claims.reason}), and no person did.`],
    ['value', isSame(claims.value, value), 'Another answer was given.'],
    ['request', isSame(claims.request, await requestOf(expected, claims)), 'Something else was asked.'],
    ['context', expected.allowAnyContext === true || claims.contextSha256 === (context ? await sha256(context) : null), 'It was shown with another context.'],
    ['attachments', hasAttachments(claims, expected), 'It was shown with other attachments.'],
    ['metadata', isSame(claims.metadata, metadata), 'It has other metadata.'],
    ['owner', owner === undefined || claims.owner === owner, 'Another key asked it.'],
    ['policy', policy === undefined || claims.policies.includes(policy), 'It did not fall under that policy.'],
    ['requestedBy', requestedBy === undefined || claims.requestedBy === requestedBy, 'It names another requester, or none.'],
    ['approvers', counted.length >= least, `${counted.length} of its approvals count, and it needs ${least}.`],
    ['maxAgeMs', isFresh, `It settled too long ago, at ${claims.settledAt}.`],
  ];
  const failed = checks.find(([, holds]) => !holds);
  if (failed) throw refusal(failed[0], failed[2]);
  return claims;
}

function hasAttachments(
  claims: AttestationClaims,
  { attachments, allowAnyContext }: ExpectedApproval,
): boolean {
  if (allowAnyContext && !attachments) return true;
  const sorted = (digests: string[] = []): string =>
    digests
      .map((each) => each.toLowerCase())
      .sort()
      .join();
  return sorted(claims.attachments.map(({ sha256 }) => sha256)) === sorted(attachments);
}

async function claimsOf(jws: string, keys: KeySet): Promise<AttestationClaims> {
  const { createLocalJWKSet, jwtVerify } = await import('jose');
  try {
    const options = { algorithms: ['EdDSA'], typ: ATTESTATION_TYPE };
    return claimsSchema.parse((await jwtVerify(jws, createLocalJWKSet(keys), options)).payload);
  } catch (cause) {
    throw refusal('signature', 'It is not an attestation that one of these keys signed.', cause);
  }
}

/** In its standard form, as the broker stores it. */
async function requestOf({ request }: ExpectedApproval, claims: AttestationClaims): Promise<unknown> {
  const { parseRequest } = await import('../model/parse-request.js');
  const parsed = parseRequest(request, { defaultId: claims.request.id });
  if (!parsed.ok)
    throw new AskwireError('invalid_request', describeProblems(parsed.problems), {
      details: parsed.problems,
    });
  if (hasSecret(parsed.value))
    throw refusal('request', 'It holds a secret, which is masked and cannot be compared.');
  return parsed.value;
}

function isSame(claimed: unknown, expected: unknown): boolean {
  return sortedJson(claimed) === sortedJson(expected);
}

async function sha256(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function refusal(field: string, message: string, cause?: unknown): AskwireError {
  const details = [{ field, rule: 'attestation', message }];
  return new AskwireError('not_approved', `This attestation does not approve that. ${message}`, {
    details,
    cause,
  });
}
