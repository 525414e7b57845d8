import { z } from 'zod';
import { requestSchema, valueSchema } from '../model/request.js';
import { standingRefSchema } from '../model/standing.js';
import { proofSchema } from './history.js';

export const ATTESTATION_TYPE = 'askwire-attestation+jwt';

/** `via` is `unknown` where the answer is from before proofs were kept. */
const approverSchema = z.object({
  by: z.string(),
  via: z.enum([...proofSchema.shape.via.options, 'unknown']),
  at: z.string(),
});
export type Approver = z.infer<typeof approverSchema>;

/** What an attestation says. Digests are in hex, and secrets are masked. */
export const claimsSchema = z.object({
  questionId: z.string(),
  owner: z.string(),
  status: z.string(),
  reason: z.string(),
  value: valueSchema,
  request: requestSchema,
  metadata: z.unknown(),
  policies: z.array(z.string()),
  requestedBy: z.string().nullable(),
  settledAt: z.string(),
  contextSha256: z.string().nullable(),
  attachments: z.array(z.object({ sha256: z.string() })),
  /** Those whose yes, or other answer than no, settled it. */
  approvers: z.array(approverSchema),
  /** The standing approval that answered it. Its approver was not shown this request. */
  standing: standingRefSchema.extend({ scope: z.string() }).optional(),
});
export type AttestationClaims = z.infer<typeof claimsSchema>;

export const attestationSchema = z.object({ jws: z.string() });
export type Attestation = z.infer<typeof attestationSchema>;

const text = z.string();

/** A JSON Web Key Set. */
export const keySetSchema = z.object({
  keys: z.array(z.object({ kty: text, crv: text, alg: text, use: text, kid: text, x: text })),
});
export type KeySet = z.infer<typeof keySetSchema>;
