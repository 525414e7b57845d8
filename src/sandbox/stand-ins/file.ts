/** A file that a person sends through a stand-in, or that one has been sent. */
export interface SentFile {
  name: string;
  type: string;
  content: Buffer;
}
