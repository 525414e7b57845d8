// The `askwire/conformance` entry point: what every channel must do, as checks that any test runner can call.

import { callChecks } from './calls.js';
import { checks } from './checks.js';
import { digestChecks } from './digests.js';
import type { Check } from './scene.js';

export type { Driver, Player, Seen } from './driver.js';
export { type Check, checks };

/** The checks that fit a transport's `can`. `checks` is the whole list for one where people type. */
export function checksFor(can: { buttons?: number; call?: object; digests?: false }): readonly Check[] {
  if (can.call) return callChecks;
  return can.digests === false ? checks.filter((each) => !digestChecks.includes(each)) : checks;
}
