// The worker in which files are read.
import start from '../../generated/spindrift_import.js';
import { perform, type Reply, type Request, Session } from './session.ts';

let session: Session;

const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    if ('module' in data) {
      await start({ module_or_path: data.module });
      session = new Session((done) => reply({ done }));
      return reply({ result: undefined });
    }
    const result = (await perform(session, data.method, data.values)) as
      | { model?: Uint8Array<ArrayBuffer> }
      | undefined;
    reply({ result }, result?.model && [result.model.buffer]);
  } catch (thrown) {
    reply({ thrown });
  }
});
