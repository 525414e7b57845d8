import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Viewer, viewerSchema } from '../../protocol/inbox.js';
import { ACCESS_ENDED, hasCredential, isAdmin, messageOf, read } from './api.js';
import { Frame } from './frame.js';
import { IsLive } from './live.js';
import { Failure } from './parts.js';
import { Gate, SignIn } from './sign-in.js';

export function App(): VNode | null {
  const [viewer, setViewer] = useState<Viewer>();
  const [isOut, setOut] = useState(!hasCredential());
  const [error, setError] = useState<string>();

  async function enter(): Promise<void> {
    setViewer(await read(viewerSchema, 'inbox/viewer'));
    setOut(false);
  }
  const tryToEnter = (): Promise<void> => enter().catch((thrown: unknown) => setError(messageOf(thrown)));
  useEffect(() => {
    addEventListener(ACCESS_ENDED, () => setOut(true));
    if (!isOut) tryToEnter();
  }, []);

  if (isOut && !isAdmin)
    return (
      <Gate title="This inbox needs its link">
        <p>Open the link that you were given. If it has been revoked or replaced, ask for a new one.</p>
      </Gate>
    );
  if (!isOut && !viewer && error)
    return (
      <Gate title="The inbox cannot open">
        <Failure error={error} />
        <button type="button" class="button primary" onClick={tryToEnter}>
          Try again
        </button>
      </Gate>
    );
  // The inbox stays behind the sign-in form, so that an answer in the making outlives the session.
  return (
    <IsLive.Provider value={!isOut}>
      {isOut && <SignIn hasEnded={viewer !== undefined} onSignedIn={enter} />}
      {viewer && (
        <div hidden={isOut}>
          <Frame viewer={viewer} />
        </div>
      )}
    </IsLive.Provider>
  );
}
