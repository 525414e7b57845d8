import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { type Row, type Rows, rowSchema, rowsSchema } from '../../../protocol/inbox.js';
import { read, readPages } from '../api.js';
import { useLive } from '../live.js';
import { Blank, Loading } from '../parts.js';
import { hrefOf, type ListPlace, listPlace } from '../place.js';
import { arrange, type Shown } from './arrange.js';
import { RowContent } from './row.js';

const PAGE_SIZE = 50;

async function readRows({ folder, filters }: ListPlace, pages: number): Promise<Rows> {
  const trimmed = Object.fromEntries(Object.entries(filters).map(([name, text]) => [name, text?.trim()]));
  const query = { folder, limit: PAGE_SIZE, ...trimmed };
  const first = await read(rowsSchema, 'inbox/questions', query);
  if (pages === 1 || !first.nextCursor) return first;
  const rest = await readPages(
    rowSchema,
    'inbox/questions',
    { ...query, cursor: first.nextCursor },
    pages - 1,
  );
  return { ...first, data: [...first.data, ...rest.data], nextCursor: rest.nextCursor };
}

/** Whether the user may be about to press a row. A finger gives no warning, so a touch screen always counts. */
function isInUse(list: HTMLElement | null): boolean {
  return Boolean(list?.matches(':hover, :focus-within')) || matchMedia('(any-pointer: coarse)').matches;
}

/** Enter on a row takes the focus to its question, which would otherwise lie behind every later row. */
function followByKeyboard({ isTrusted, detail }: MouseEvent): void {
  if (isTrusted && detail === 0) document.querySelector<HTMLElement>('.open-pane')?.focus();
}

/** Give it a `key` for each folder and set of filters. */
export function QuestionList({ place }: { place: ListPlace }): VNode {
  const [pages, setPages] = useState(1);
  const { data: fresh, error } = useLive(() => readRows(place, pages), [pages]);
  const list = useRef<HTMLDivElement>(null);
  const shown = useRef<Shown<Row>[]>([]);
  const isReleased = useRef(false);
  const [releases, setReleases] = useState(0);
  const { rows, waiting } = useMemo(() => {
    if (!fresh) return { rows: [], waiting: 0 };
    const isHeld = !isReleased.current && isInUse(list.current);
    const arranged = arrange(shown.current, fresh, { isHeld, openId: place.id });
    shown.current = arranged.rows;
    isReleased.current = false;
    return arranged;
  }, [fresh, releases]);

  function release(): void {
    isReleased.current = true;
    setReleases(releases + 1);
    list.current?.focus({ preventScroll: true });
    list.current?.querySelector('.list-scroll')?.scrollTo(0, 0);
  }

  const stale = rows.filter(({ isGone, id }) => isGone && id !== place.id).length;
  const isFiltered = Object.values(place.filters).some(Boolean);
  return (
    <div class="list" ref={list} tabIndex={-1}>
      <div class="list-status">
        <span class="hint" role="status">
          {fresh && describeCount(fresh, place, isFiltered)}
          {waiting > 0 && <span class="visually-hidden">, {waiting} new</span>}
        </span>
        {waiting + stale > 0 && (
          <button type="button" class={`button small ${waiting > 0 ? 'primary' : 'quiet'}`} onClick={release}>
            {waiting > 0 ? `Show ${waiting} new` : 'Clear closed'}
          </button>
        )}
      </div>
      <div class="list-scroll">
        {!fresh && <Loading error={error} />}
        {fresh && rows.length === 0 && (
          <Empty place={place} isFiltered={isFiltered} hasMore={fresh.nextCursor !== null} />
        )}
        <ul class="rows">
          {rows.map((row) => (
            <li key={row.id}>
              <a
                href={hrefOf({ ...place, id: row.id })}
                aria-current={row.id === place.id ? 'true' : undefined}
                onClick={followByKeyboard}
              >
                <RowContent row={row} />
              </a>
            </li>
          ))}
        </ul>
        {fresh?.nextCursor && (
          <button type="button" class="button small more" onClick={() => setPages(pages + 1)}>
            {isFiltered ? 'Search older questions' : 'Show older questions'}
          </button>
        )}
      </div>
    </div>
  );
}

function describeCount(
  { data, nextCursor, total }: Rows,
  { folder }: ListPlace,
  isFiltered: boolean,
): string {
  const count = total === null ? `${data.length}${nextCursor ? '+' : ''}` : total.toLocaleString('en');
  return `${count} ${isFiltered ? 'found' : folder}`;
}

const EMPTY = {
  pending: ['Nothing is waiting', 'A new question shows here as soon as an agent asks it.'],
  settled: ['Nothing has settled yet', 'Questions that are answered, cancelled or expired show here.'],
  failed: ['No resume has failed', 'An outcome that could not be handed back to its agent shows here.'],
} as const;

function Empty({
  place,
  isFiltered,
  hasMore,
}: {
  place: ListPlace;
  isFiltered: boolean;
  hasMore: boolean;
}): VNode {
  const [title, hint] = EMPTY[place.folder];
  return isFiltered ? (
    <Blank icon="search" title={hasMore ? 'No recent question matches' : 'No question matches'}>
      <a href={hrefOf(listPlace(place.folder))}>Clear the search and filters</a>
    </Blank>
  ) : (
    <Blank icon="check" title={title}>
      {hint}
    </Blank>
  );
}
