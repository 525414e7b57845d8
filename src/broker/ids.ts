import { randomBytes } from 'node:crypto';
import { firstIdAt } from '../store/order.js';

// Digits and lower-case letters only: ids travel in mail addresses, which may not keep case.

export const QUESTION_ID = /^q_[0-9a-v]{20}$/;

export function base32(bytes: Uint8Array, length: number): string {
  return Array.from(bytes.subarray(0, length), (byte) => (byte % 32).toString(32)).join('');
}

export function randomText(length: number): string {
  return base32(randomBytes(length), length);
}

export function newPseudonym(): string {
  return `erased-${randomText(10)}`;
}

export function isPseudonym(name: string): boolean {
  return /^erased-[0-9a-v]{10}$/.test(name);
}

let lastTime = 0;
let lastRandom = 0n;

/** Ids sort by age, and those that one process makes in the same millisecond keep their order. */
export function newQuestionId(now: number): string {
  // 54 random bits leave room in 11 digits to count upwards.
  lastRandom = now === lastTime ? lastRandom + 1n : randomBytes(8).readBigUInt64BE() >> 10n;
  lastTime = now;
  return `${firstIdAt(now)}${lastRandom.toString(32).padStart(11, '0')}`;
}

export interface CopyRef {
  questionId: string;
  copy: number;
}

export function copyIdOf({ questionId, copy }: CopyRef): string {
  return `${questionId}.${copy}`;
}

export function parseCopyId(id: string): CopyRef | null {
  const [, questionId, copy] = /^(q_[0-9a-v]{20})\.(\d{1,5})$/.exec(id) ?? [];
  return questionId ? { questionId, copy: Number(copy) } : null;
}
