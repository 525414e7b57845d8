import type { VNode } from 'preact';
import type { Folder, Viewer } from '../../../protocol/inbox.js';
import { Icon } from '../../icon.js';
import { isAdmin } from '../api.js';
import { Blank, useTitle } from '../parts.js';
import { hrefOf, type ListPlace, listPlace } from '../place.js';
import { QuestionPane } from '../question/question-pane.js';
import { FilterBar } from './filters.js';
import { QuestionList } from './question-list.js';

const FOLDERS: Record<Folder, { label: string; key?: string }> = {
  pending: { label: 'Pending', key: 'p' },
  settled: { label: 'Settled', key: 's' },
  failed: { label: 'Failed resumes' },
};
const OFFERED: Folder[] = isAdmin ? ['pending', 'settled', 'failed'] : ['pending', 'settled'];

/** The list beside the open question. A narrow screen shows one or the other. */
export function QuestionsPage({ place, viewer }: { place: ListPlace; viewer: Viewer }): VNode {
  const { folder, filters, id } = place;
  const { label } = FOLDERS[folder];
  const listHref = hrefOf(listPlace(folder, filters));
  useTitle(label);
  return (
    <div class={id ? 'split has-open' : 'split'}>
      <h1 class="visually-hidden">Questions</h1>
      <section class="list-pane" aria-label="List" tabIndex={-1}>
        <nav class="folders" aria-label="Folders">
          {OFFERED.map((each) => (
            <a
              key={each}
              href={hrefOf(listPlace(each, each === 'failed' ? {} : filters))}
              aria-current={each === folder ? 'page' : undefined}
              aria-keyshortcuts={FOLDERS[each].key}
            >
              {FOLDERS[each].label}
            </a>
          ))}
        </nav>
        {folder !== 'failed' && <FilterBar filters={filters} />}
        <QuestionList key={listHref} place={place} />
      </section>
      <section class="open-pane" aria-label="Open question" tabIndex={-1}>
        {id ? (
          <div class="column">
            <a class="back with-icon" href={listHref}>
              <Icon name="back" />
              {label}
            </a>
            <QuestionPane key={id} id={id} viewer={viewer} />
          </div>
        ) : (
          <Blank icon="ask" title="Choose a question">
            Press <kbd>j</kbd> and <kbd>k</kbd> to go through the list, or <kbd>?</kbd> for all shortcuts.
          </Blank>
        )}
      </section>
    </div>
  );
}
