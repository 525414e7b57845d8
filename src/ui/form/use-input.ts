import { useState } from 'preact/hooks';
import type { FormState } from './state.js';

export interface Input extends FormState {
  /** The ids of the fields that the person has changed. */
  edited: string[];
}

/** By question, so that input outlives its form. In memory only, since it may hold a secret. */
const unsent = new Map<string, Input>();

interface KeptInput {
  input: Input;
  change(update: (now: Input) => Partial<Input>): void;
  /** The person has entered something since they last pressed a button that sends. */
  isUnsent: boolean;
  /** Forgets the input, unless `send` fails. A later form must not start with a comment that has been sent. */
  handOver(send: () => Promise<unknown>): Promise<void>;
}

/** What the person has put into a question's form, now or when it was last shown. */
export function useInput(questionKey: string, first: () => FormState): KeptInput {
  const [input, setInput] = useState(() => unsent.get(questionKey) ?? { ...first(), edited: [] });
  const [isHandedOver, setHandedOver] = useState(false);
  return {
    input,
    isUnsent: !isHandedOver && (input.edited.length > 0 || input.comment !== ''),
    change(update) {
      setHandedOver(false);
      setInput((now) => {
        const next = { ...now, ...update(now) };
        unsent.set(questionKey, next);
        return next;
      });
    },
    async handOver(send) {
      setHandedOver(true);
      unsent.delete(questionKey);
      try {
        await send();
      } catch (error) {
        if (!unsent.has(questionKey)) unsent.set(questionKey, input);
        throw error;
      }
    },
  };
}
