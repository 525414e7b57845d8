// The `askwire/conformance` entry point: what every channel must do, as checks that any test runner can call.

export { checks } from './checks.js';
export type { Driver, Player, Seen } from './driver.js';
export type { Check } from './scene.js';
