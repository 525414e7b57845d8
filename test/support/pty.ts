import { cliCommand, type Launch, launch, type Server } from './cli.js';
import { findProgram } from './programs.js';

/** Null where tests in a pseudo-terminal must skip. */
export const python = findProgram('python3');

export const KEYS = {
  up: '\x1b[A',
  down: '\x1b[B',
  enter: '\r',
  escape: '\x1b',
  tab: '\t',
  ctrlC: '\x03',
  ctrlD: '\x04',
};

const IN_A_TERMINAL = `
import fcntl, os, pty, select, struct, sys, termios
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack('HHHH', 30, 100, 0, 0))
    os.execv(sys.argv[1], sys.argv[1:])
while True:
    ready = select.select([0, terminal], [], [])[0][-1]
    try:
        data = os.read(ready, 65536)
    except OSError:
        break
    if not data:
        break
    os.write(terminal if ready == 0 else 1, data)
os.close(terminal)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
`;

/** Starts `askwire ARGS` in a real pseudo-terminal. */
export function startInTerminal(server: Server, args: string[], options?: Launch) {
  const env = { TERM: 'xterm-256color', ...options?.env };
  const program = launch(server, [String(python), '-c', IN_A_TERMINAL, ...cliCommand(args)], {
    ...options,
    env,
  });
  return {
    ...program,
    /** Waits for the text and for the prompt below it, then presses the keys. */
    async reply(text: string, keys: string) {
      await program.sees(text);
      await program.sees('› ');
      program.send(keys);
    },
  };
}
