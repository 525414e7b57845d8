/**
 * For a button that cannot be undone. The first click of a double click may have closed a dialog or
 * shortened a list, and so have put this button under the second.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
