// All that the built-in channels may import: the contract, and the parts of `model` that they share.

export {
  type MessageKey,
  type MessageValue,
  message,
  type Translator,
  translator,
} from '../messages/index.js';
export { countRangeOf } from '../model/check-field.js';
export type * from '../model/copy.js';
export { defaultOf } from '../model/defaults.js';
export { describeValue } from '../model/describe-value.js';
export { isDigestId } from '../model/digest.js';
export type { Env } from '../model/env.js';
export { type FileInfo, harmlessTypeOf, isPicture, MAX_FILE_BYTES } from '../model/file.js';
export { askedFields, isKnown } from '../model/form.js';
export { isLoopback } from '../model/loopback.js';
export * from '../model/menu.js';
export { type Problem, problemInWords, wordsOfProblem } from '../model/problem.js';
export type * from '../model/question.js';
export * from '../model/request.js';
export { asksSecret, MASK } from '../model/secrets.js';
export * from '../model/text.js';
export * from '../present/card.js';
export { labelsFit, presentField } from '../present/field.js';
export { inline, listedLine, plainText } from '../present/plain-text.js';
export { presentCopy } from '../present/question.js';
export { splitCode } from '../reading/codes.js';
export { commandWordOf, isWord } from '../reading/commands.js';
export * from '../reading/entries.js';
export { gistOf, plainStart } from '../reading/small-talk.js';
export type * from './channel.js';
export * from './errors.js';
export type * from './inbox.js';
export * from './same-secret.js';
export * from './settings.js';
export * from './signed-post.js';
export type * from './transport.js';
