/** Joins the checks to one channel of a running server. */
export interface Driver<Message extends Seen = Seen> {
  url: string;
  adminKey: string;
  /** How a form is typed: one field a message, or one `field: value` a line. A call has none. */
  forms?: 'steps' | 'lines';
  /** Someone at an address that no other check has. */
  newPlayer(): Player<Message> | Promise<Player<Message>>;
  /** How long to wait for anything that should happen. Default: 20 seconds. */
  patienceMs?: number;
}

/** Plays one person at the provider's end. Each act resolves once the channel has acknowledged it. */
export interface Player<Message extends Seen = Seen> {
  /** With the channel's prefix. */
  address: string;
  /** All that askwire has shown them, oldest first, as it reads now. */
  seen(): Message[];
  /**
   * Types a reply to a question's message, which may be someone else's, and names it in the channel's way.
   * On a call it presses those keys, and stays silent for none.
   * Returns a function that delivers that very reply again.
   */
  reply(to: Message, text: string): Promise<() => Promise<unknown>>;
  /** Types words that name no question. Leave it out if every reply names one. */
  write?(text: string): Promise<unknown>;
  /** Leave it out if the channel has no buttons. */
  press?(message: Message, label: string): Promise<unknown>;
  /** Only for a channel of calls. */
  hangUp?(message: Message): Promise<unknown>;
  /** While it is down, the provider fails each message to this person as it does in an outage. */
  setDown(isDown: boolean): void;
}

export interface Seen {
  /** As a person reads it, with the buttons' labels and the links' addresses. Markup that took effect is gone. */
  text: string;
}
