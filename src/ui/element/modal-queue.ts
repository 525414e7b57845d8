/** Longer than a double click, whose second half must not answer the next question. */
const GAP_MS = 700;

const waiting: (() => void)[] = [];
let isTaken = false;

/** Calls `open` once no other modal is showing. The returned function ends the turn, or gives up the place. */
export function queueModal(open: () => void): () => void {
  waiting.push(open);
  if (!isTaken) openNext();
  return () => {
    const place = waiting.indexOf(open);
    if (place >= 0) waiting.splice(place, 1);
    else setTimeout(openNext, GAP_MS);
  };
}

function openNext(): void {
  const open = waiting.shift();
  isTaken = open !== undefined;
  open?.();
}
