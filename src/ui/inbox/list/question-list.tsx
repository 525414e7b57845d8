import type { VNode } from 'preact';
import { useContext, useMemo, useRef, useState } from 'preact/hooks';
import type { Translator } from '../../../messages/index.js';
import { type Row, type Rows, rowSchema, rowsSchema } from '../../../protocol/inbox.js';
import { useTranslator } from '../../language.js';
import { read, readPages } from '../api.js';
import { IsReadOnly, useLive } from '../live.js';
import { Blank, Loading } from '../parts.js';
import { hrefOf, type ListPlace, listPlace, queryOf } from '../place.js';
import { arrange, type Shown } from './arrange.js';
import { RowContent } from './row.js';

const PAGE_SIZE = 50;

async function readRows({ folder, filters }: ListPlace, pages: number): Promise<Rows> {
  const query = { folder, limit: PAGE_SIZE, ...queryOf(filters) };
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
  const t = useTranslator();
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
  const mayReview = !useContext(IsReadOnly) && place.folder === 'pending' && rows.length > 1;
  const isFiltered = Object.values(place.filters).some(Boolean);
  return (
    <div class="list" ref={list} tabIndex={-1}>
      <div class="list-status">
        <span class="hint" role="status">
          {fresh && describeCount(fresh, place, isFiltered, t)}
          {waiting > 0 && <span class="visually-hidden">, {t('inbox.new', { count: waiting })}</span>}
        </span>
        {mayReview && (
          <a class="to-review" href={hrefOf({ page: 'review', filters: place.filters })}>
            {t('review.open')}
          </a>
        )}
        {waiting + stale > 0 && (
          <button type="button" class={`button small ${waiting > 0 ? 'primary' : 'quiet'}`} onClick={release}>
            {waiting > 0 ? t('inbox.showNew', { count: waiting }) : t('inbox.clearClosed')}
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
            {t('inbox.older', { list: isFiltered ? 'found' : place.folder })}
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
  t: Translator,
): string {
  const count = total ?? data.length;
  const more = total === null && nextCursor ? '+' : '';
  if (folder === 'failed') return `${count}${more} failed`;
  return t('inbox.count', { list: isFiltered ? 'found' : folder, count, more });
}

function Empty({
  place,
  isFiltered,
  hasMore,
}: {
  place: ListPlace;
  isFiltered: boolean;
  hasMore: boolean;
}): VNode {
  const t = useTranslator();
  if (place.folder === 'failed')
    return (
      <Blank icon="check" title="No resume has failed">
        An outcome that could not be handed back to its agent shows here.
      </Blank>
    );
  const whole = isFiltered ? 'found' : place.folder;
  const list = hasMore ? 'recent' : whole;
  const hint = t('inbox.empty', { list });
  return (
    <Blank icon={isFiltered ? 'search' : 'check'} title={t('inbox.emptyTitle', { list })}>
      {isFiltered ? <a href={hrefOf(listPlace(place.folder))}>{hint}</a> : !hasMore && hint}
    </Blank>
  );
}
