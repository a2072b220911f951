// The messages that lie over the top of a page.

import { main, paintWith, recall, remember } from "./page.js";

const notice = document.querySelector("#notice");
const NEWS_MS = 6000;
const READING_MS = 3000; // a refusal outlasts the taps that were already on their way

const late = new Set();
let current = null; // the one message that is not a question
let question = null;

function box(words, refused, keys) {
  const made = document.createElement("div");
  made.className = refused ? "refusal" : "news";
  made.append(Object.assign(document.createElement("p"), { textContent: words }));
  for (const { label, act } of keys) {
    made.append(Object.assign(document.createElement("button"), { textContent: label, onclick: act }));
  }
  return Object.assign(made, { shownAt: performance.now() });
}

// Show some words, with `keys` as [{ label, act }]. News fades. Anything else stays until it is
// closed, or until the player has had time to read it and taps on. Return its element.
export function tell(words, { refused = false, keys = [], lasts = refused } = {}) {
  current?.remove();
  if (!words) return (current = null);
  const shown = (current = box(words, refused, keys));
  const close = Object.assign(document.createElement("button"), { className: "close", textContent: "×" });
  close.setAttribute("aria-label", notice.dataset.close);
  close.onclick = shown.firstChild.onclick = () => tell("");
  shown.firstChild.after(close);
  notice.append(shown);
  if (!lasts && !keys.length) setTimeout(() => current === shown && tell(""), NEWS_MS);
  return shown;
}

export const isRefusing = () => Boolean(current?.matches(".refusal"));

// Show a question that stays until one of its keys is tapped. With no words, take it away.
export function ask(words, keys) {
  question?.remove();
  question = words ? box(words, true, keys) : null;
  if (question) notice.prepend(question);
}

// Show or hide the sign that the device is slow. It stays while anything is still late.
export function setLate(what, isLate) {
  isLate ? late.add(what) : late.delete(what);
  document.querySelector("#late").hidden = !late.size;
}

main.addEventListener("click", () => current && performance.now() - current.shownAt > READING_MS && tell(""), true);

// What others have done to this phone's seats comes with the page, and is told once.
paintWith(() => {
  const known = recall("told", [], "localStorage");
  const fresh = [...main.querySelectorAll("[data-told]")].filter(({ dataset }) => !known.includes(dataset.told));
  if (!fresh.length) return;
  remember("told", [...known.slice(-30), ...fresh.map(({ dataset }) => dataset.told)], "localStorage");
  tell([...new Set(fresh.map(({ textContent }) => textContent))].join("\n"), { lasts: true });
});
