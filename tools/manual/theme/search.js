// The search box. Pagefind and its index are fetched with the first letter.
const MOST_PAGES = 8;
const MOST_SECTIONS = 2;

const box = document.querySelector('search');
const input = box.querySelector('input');
const found = box.querySelector('#found');
const [status, list] = found.children;
let engine;
let asked = '';
let searched = Promise.resolve();

async function start() {
  const pagefind = await import('./search/pagefind.js');
  await pagefind.options({ baseUrl: new URL('.', import.meta.url).pathname, excerptLength: 18 });
  return pagefind;
}

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** An excerpt is text with <mark> tags, and only those are kept as markup. */
function marked(excerpt) {
  const { body } = new DOMParser().parseFromString(excerpt, 'text/html');
  return [...body.childNodes].map((node) =>
    node.nodeName === 'MARK' ? make('mark', node.textContent) : node.textContent,
  );
}

function itemsOf({ meta, sub_results: sections }) {
  const best = sections.toSorted((a, b) => b.locations.length - a.locations.length).slice(0, MOST_SECTIONS);
  return best.map(({ title, url, excerpt }) => {
    const name = title === meta.title ? title : `${meta.title} › ${title}`;
    return make('li', Object.assign(make('a', make('b', name), ...marked(excerpt)), { href: url }));
  });
}

function showWaiting() {
  status.textContent = 'Searching…';
  list.replaceChildren();
}

async function find(words) {
  if (words !== input.value) return;
  try {
    engine ??= start();
    const { results } = await (await engine).search(words);
    const pages = await Promise.all(results.slice(0, MOST_PAGES).map((result) => result.data()));
    if (words !== input.value) return;
    status.textContent = `${results.length || 'No'} ${results.length === 1 ? 'page' : 'pages'} found`;
    list.replaceChildren(...pages.flatMap(itemsOf));
  } catch (error) {
    engine = undefined;
    status.textContent = `The search could not be loaded: ${error.message}`;
  }
}

function search() {
  const words = input.value;
  found.hidden = words.trim() === '';
  if (words !== asked) showWaiting();
  asked = words;
  // Pagefind writes each search's excerpts into pages that all searches share, so two must not overlap.
  if (!found.hidden) searched = searched.then(() => find(words));
}

/** A key that is quicker than the search still leads to the results of what was typed. */
async function toFirst(act) {
  const words = input.value;
  await searched;
  const first = list.querySelector('a');
  if (first && words === input.value && !found.hidden) act(first);
}

input.addEventListener('input', search);
input.addEventListener('focus', search);
box.addEventListener('keydown', (event) => {
  const stops = [input, ...list.querySelectorAll('a')];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    if (event.target === input && step > 0) toFirst((link) => link.focus());
    else stops[stops.indexOf(event.target) + step]?.focus();
  } else if (event.key === 'Enter' && event.target === input) toFirst((link) => link.click());
  else if (event.key === 'Escape') {
    input.value = '';
    input.focus();
    search();
  }
});
for (const type of ['click', 'focusin']) {
  addEventListener(type, ({ target }) => {
    if (!box.contains(target) || (type === 'click' && target !== input)) found.hidden = true;
  });
}
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === input) return;
  event.preventDefault();
  input.focus();
});
