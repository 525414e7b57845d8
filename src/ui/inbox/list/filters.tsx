import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useTranslator } from '../../language.js';
import { isAdmin } from '../api.js';
import { currentPlace, type Filters, hrefOf } from '../place.js';

const PAUSE_MS = 250;

type Field = [name: keyof Filters, label: string, more?: { type: 'date' } | { placeholder: string }];

const ADMIN_FIELDS: Field[] = [
  ['to', 'Recipient'],
  ['settledBy', 'Settled by'],
  ['firstDay', 'First day', { type: 'date' }],
  ['lastDay', 'Last day', { type: 'date' }],
  ['metadata', 'Metadata', { placeholder: 'order=1005' }],
];

/** Replaces the address rather than adding to the history, which would gain a step for each letter. */
function apply(change: Filters): void {
  const place = currentPlace();
  if (place.page === 'questions')
    location.replace(hrefOf({ ...place, filters: { ...place.filters, ...change } }));
}

export function FilterBar({ filters }: { filters: Filters }): VNode {
  const t = useTranslator();
  const fields: Field[] = [
    ['jobId', t('inbox.job')],
    ['agent', t('inbox.agent')],
  ];
  if (isAdmin) fields.push(...ADMIN_FIELDS);
  const count = fields.filter(([name]) => filters[name]).length;
  const [isOpen, setOpen] = useState(count > 0);
  /** What has been typed, and is not in the address yet. */
  const [typed, setTyped] = useState<Filters>({});
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (timer.current === undefined) setTyped({});
  }, [filters]);

  const input = (name: keyof Filters): object => ({
    class: 'input',
    maxLength: 200,
    autocomplete: 'off',
    value: typed[name] ?? filters[name] ?? '',
    onInput({ currentTarget }: { currentTarget: HTMLInputElement }): void {
      const change = { ...typed, [name]: currentTarget.value };
      setTyped(change);
      clearTimeout(timer.current);
      timer.current = setTimeout(() => {
        timer.current = undefined;
        apply(change);
      }, PAUSE_MS);
    },
  });
  return (
    <search>
      <form class="filters" onSubmit={(event) => event.preventDefault()}>
        <input
          {...input('search')}
          type="search"
          aria-label={t('inbox.search')}
          placeholder={t('inbox.search')}
          aria-keyshortcuts="/"
        />
        <button type="button" class="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t('inbox.filters')} {count > 0 && <span class="badge accent">{count}</span>}
        </button>
        <div class="filter-fields" hidden={!isOpen}>
          {fields.map(([name, label, more]) => (
            <label key={name}>
              <span class="hint">{label}</span>
              <input {...input(name)} {...more} />
            </label>
          ))}
        </div>
      </form>
    </search>
  );
}
