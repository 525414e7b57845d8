import { type Abilities, MAX_FILE_BYTES } from '../../src/channel/index.js';

export const CAN: Abilities = {
  buttons: 0,
  edit: false,
  forms: 'lines',
  maxText: 60_000,
  token: true,
  files: { maxBytes: MAX_FILE_BYTES },
};
