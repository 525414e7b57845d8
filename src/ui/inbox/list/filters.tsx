import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isAdmin } from '../api.js';
import { currentPlace, type Filters, hrefOf } from '../place.js';

const PAUSE_MS = 250;

const FIELDS: [keyof Filters, string][] = [
  ['jobId', 'Job'],
  ['agent', 'Agent'],
  ['to', 'Recipient'],
];

/** Replaces the address rather than adding to the history, which would gain a step for each letter. */
function apply(change: Filters): void {
  const place = currentPlace();
  if (place.page === 'questions')
    location.replace(hrefOf({ ...place, filters: { ...place.filters, ...change } }));
}

export function FilterBar({ filters }: { filters: Filters }): VNode {
  const fields = FIELDS.filter(([name]) => isAdmin || name !== 'to');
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
          aria-label="Search"
          placeholder="Search"
          aria-keyshortcuts="/"
        />
        <button type="button" class="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Filters {count > 0 && <span class="badge accent">{count}</span>}
        </button>
        <div class="filter-fields" hidden={!isOpen}>
          {fields.map(([name, label]) => (
            <label key={name}>
              <span class="hint">{label}</span>
              <input {...input(name)} />
            </label>
          ))}
        </div>
      </form>
    </search>
  );
}
