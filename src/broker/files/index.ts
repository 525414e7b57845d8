import { Refusal } from '../errors.js';

export class Files {
  read(_id: string): Promise<Buffer> {
    return Promise.reject(new Refusal('invalid_request', 'Files need a database. Set ASKWIRE_DATABASE_URL.'));
  }
}
