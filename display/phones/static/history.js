// The choosers of the history, the leaderboard and a player's page, and keeping results fresh.

import { main, show } from "./page.js";

const PATIENCE_MS = 60000; // a very long game's page takes a while

let shownResults = null;
let fetching = false;

// Fetch this page again if the results have changed. While a field is in use or a fetch is under way,
// a later beat does it.
export async function followResults(results) {
  const before = (shownResults ??= results);
  const inUse = () => document.activeElement?.matches("input, select");
  if (results === before || fetching || inUse()) return;
  fetching = true;
  const signal = AbortSignal.timeout?.(PATIENCE_MS);
  const html = await fetch(location, { signal }).then((answer) => answer.ok && answer.text()).catch(() => "");
  fetching = false;
  if (!html || inUse()) return;
  shownResults = results;
  show(new DOMParser().parseFromString(html, "text/html").querySelector("main").innerHTML);
}

main.addEventListener("change", ({ target }) => {
  if (target.matches("form.choosers select")) target.form.submit();
});

// The browser's Back restores the choice that led away, which is not the one that the page shows.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("form.choosers")?.reset();
});
