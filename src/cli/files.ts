import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { english } from '../messages/index.js';
import type { Attachment } from '../model/file.js';
import { readLocalFile } from '../sdk/local-file.js';
import { connect } from './client.js';
import { clientCommand, filled } from './options.js';
import { type Columns, type JsonOption, jsonLine, print, reportList } from './output.js';

const COLUMNS: Columns<Attachment> = {
  ID: ({ id }) => id,
  NAME: ({ name }) => name,
  SIZE: ({ size }) => english.write({ bytes: size }),
  LINK: ({ url }) => url,
};

export function addFiles(program: Command): void {
  const files = program.command('files').description("store, fetch and list questions' files");
  clientCommand(files, 'put <file>', 'store a file, and print its id', ['files put invoice.pdf']).action(
    async (path: string, { json }: JsonOption) => {
      const file = await connect('agent').files.upload(await readLocalFile(path));
      print(json ? jsonLine(file) : file.id);
    },
  );
  files
    .command('get <id>')
    .description('fetch a file that this key stored or asked for')
    .option('--output <file>', 'write it to a new file; default: standard output', filled)
    .addHelpText('after', '\nExamples:\n  askwire files get ID --output receipt.pdf')
    .action(get);
  clientCommand(files, 'list <question>', "list a question's attachments and its answer's files", [
    'files list ID',
  ]).action(async (id: string, options: JsonOption) =>
    reportList(options, await connect().questions.files(id), COLUMNS, 'It has no files.'),
  );
}

async function get(id: string, { output }: { output?: string }, command: Command): Promise<void> {
  // A file can hold a terminal's control codes.
  if (!output && process.stdout.isTTY) command.error('error: give --output FILE, or redirect the output');
  const bytes = await connect('agent').files.download(id);
  if (!output) return void process.stdout.write(bytes);
  await writeFile(output, bytes, { flag: 'wx' }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      code === 'EEXIST'
        ? `${output} exists already. Name a new file.`
        : `${output} cannot be written (${code}).`,
    );
  });
}
