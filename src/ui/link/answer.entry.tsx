import { render, type VNode } from 'preact';
import { fieldsOf, own } from '../../model/request.js';
import { nameOf, startingEntries } from '../../reading/entries.js';
import { keptOnDevice } from '../form/device.js';
import { changedFields } from '../form/draft.js';
import { postedState } from '../form/state.js';
import { type Input, inputOf } from '../form/use-input.js';
import { InLanguage } from '../language.js';
import { readPageData } from '../page-data.js';
import { LinkQuestion } from './link-question.js';
import { OnwardLinks } from './onward.js';
import { LIVE_PART_ID, type PageState, pageStateSchema } from './page-state.js';
import { useLink } from './use-link.js';

interface LivePageProps {
  page: PageState;
  start: Input;
  /** As the server drew it, so that this script needs no Markdown parser. */
  context: Element | null;
}

function LivePage({
  page: { liveUrl, view, needsTick, deviceKey, onward },
  start,
  context,
}: LivePageProps): VNode {
  const link = useLink(liveUrl, view);
  const now = link.view ?? view;
  return (
    <InLanguage of={view}>
      <LinkQuestion
        {...{ link, needsTick, deviceKey }}
        view={now}
        root={liveUrl.slice(0, liveUrl.indexOf('a/'))}
        // A vote brings a fresh form.
        start={now.vote?.at === view.vote?.at ? start : undefined}
      >
        {now.closure && <OnwardLinks onward={onward} />}
        {context && <div ref={(slot) => void (slot?.firstChild ?? slot?.append(context))} />}
      </LinkQuestion>
    </InLanguage>
  );
}

/** What is in the plain form, which on a slow line the person may have begun, over what this device has kept. */
function inputIn(root: HTMLElement, { view: { request, draft, locale }, form, deviceKey }: PageState): Input {
  const posted = new URLSearchParams();
  for (const [name, value] of new FormData(root.querySelector('form') ?? undefined)) {
    posted.append(name, String(value));
  }
  const shown = postedState(posted, form.entries);
  const fields = fieldsOf(request);
  const filled = changedFields(fields, shown.entries, startingEntries(request, draft.values, locale));
  // The choice that a link names is not something that the person entered.
  const typed = request.type === 'form' ? filled : changedFields(fields, shown.entries, form.entries);

  const kept = keptOnDevice(deviceKey);
  const isAnsweredSince = (id: string): boolean => {
    const value = own(draft.values, id);
    return value !== undefined && JSON.stringify(value) !== JSON.stringify(own(kept?.draft, id));
  };
  const restored = fields.filter(
    (field) => kept?.entries[nameOf(field)] && !filled.includes(field) && !isAnsweredSince(field.id),
  );
  const entries = restored.map((field) => [nameOf(field), kept?.entries[nameOf(field)] ?? []]);
  const state = {
    entries: { ...shown.entries, ...Object.fromEntries(entries) },
    comment: shown.comment || (kept?.comment ?? ''),
    message: shown.message || (kept?.message ?? ''),
    ticked: shown.ticked || (kept?.ticked ?? false),
    problems: form.problems,
  };
  const edited = [...typed, ...restored].map(({ id }) => id);
  return { ...inputOf(state, edited), isSent: kept?.isSent ?? false };
}

/** Swaps the plain form for the live one. */
function takeOver(root: HTMLElement, page: PageState): void {
  const live = <LivePage page={page} start={inputIn(root, page)} context={root.querySelector('.context')} />;
  const focused = document.activeElement?.getAttribute('name');
  root.replaceChildren();
  render(live, root);
  if (focused) root.querySelector<HTMLElement>(`:not(button)[name="${CSS.escape(focused)}"]`)?.focus();
}

const root = document.getElementById(LIVE_PART_ID);
// An older browser keeps the plain form, which does the whole job.
if (root && 'any' in AbortSignal) takeOver(root, readPageData(pageStateSchema));
