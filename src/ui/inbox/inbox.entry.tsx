import { render } from 'preact';
import { App } from './app.js';

// Opening a link in a tab that already shows the inbox changes only the fragment.
addEventListener('hashchange', () => location.hash.startsWith('#awi_') && location.reload());

const root = document.getElementById('inbox');
if (root) render(<App />, root);
