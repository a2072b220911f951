// The queue of taps. Each is kept, and looks pending, until the device has said what came of it.

import { ask, setLate, tell } from "./notices.js";
import { game, main, paintWith, recall, remember, repaint, uidOf } from "./page.js";
import { newId, post } from "./requests.js";

const LATE_MS = 1500;
const STALE_PAGE_MS = 2000;
const RETRY_MS = 300;
const PATIENCE_MS = 4000;
const MOST_TAPS = 20; // in one request
const pendingSign = document.querySelector("#pending");

// Each is { tap, label, at }, and then `answered` by the device and `shown` by the page, in any order.
let queue = recall("taps", []);
let questions = recall("questions", []); // the answers that ask the player to choose
let lost = { taps: [] }; // the refused taps that a message names, with its `words`, `keys` and `box`
let leftTyped = null; // the one of them that was never sent
let wasOver = false;
let shownGame = null;
let sending = false;
let onLatePage = () => {};
let onRefused = () => {};
const handlers = {};

export const pendingTaps = () => queue.filter(({ shown }) => !shown).map(({ tap }) => tap);
export const askedAbout = () => questions.map(({ option }) => option);
export const answeredTaps = () => queue.filter(({ answered }) => answered);
export const whenPageIsLate = (act) => (onLatePage = act);
export const whenRefused = (act) => (onRefused = act);

// Have `handle` see a key of this kind first. If it returns true, the key sends nothing itself.
export function handle(kind, handler) {
  handlers[kind] = handler;
}

export function enqueue(tap, label, go) {
  queue.push({ tap: { game: game(), ...tap, id: newId() }, label, go, at: Date.now() });
  save();
  sendTaps();
  setTimeout(paintLate, LATE_MS + 10);
}

// Note that the page shows every tap up to the one with this id, and `also` these.
// Return whether it is the first to show any of them.
export function confirm(id, also) {
  const upTo = queue.findIndex(({ tap }) => tap.id === id);
  const newly = [...queue.slice(0, upTo + 1), ...also].filter(({ shown }) => !shown);
  for (const each of newly) each.shown = true;
  save();
  return newly.length > 0;
}

function save() {
  queue = queue.filter(({ answered, shown }) => !(answered && shown));
  remember("taps", queue);
  remember("questions", questions);
}

export async function sendTaps() {
  const batch = queue.filter(({ answered }) => !answered).slice(0, MOST_TAPS);
  if (sending || !batch.length) return;
  sending = true;
  const { answers, error, status } = await post("/tap", { taps: batch.map(({ tap }) => tap) }, PATIENCE_MS);
  sending = false;
  // With no answer, or from a busy device, the same ids go again, and none is done twice.
  if (!answers && !(status < 500)) return setTimeout(sendTaps, RETRY_MS);
  batch.forEach((each, at) => take(each, answers?.[at] ?? { words: error, refused: true, offers: [] }));
  onRefused(batch.filter(({ refused, asks }) => refused && !asks).map(({ tap }) => tap));
  save();
  repaint();
  setTimeout(() => batch.some((each) => queue.includes(each)) && onLatePage(), STALE_PAGE_MS);
  const go = batch.find((each) => each.go && !each.refused)?.go;
  if (go) location.assign(go);
  else sendTaps();
}

// Deal with the device's answer to one tap.
function take(each, { words, refused, offers, mustChoose, mend, unsaved }) {
  Object.assign(each, { answered: true, refused, asks: mustChoose, shown: each.shown || refused });
  if (mustChoose) {
    questions.push({ words, offers, label: each.label, option: each.tap.option });
    if (questions.length === 1) askFirstQuestion();
  } else if (unsaved) {
    tellOfLoss({ tap: offers[0].tap, label: unsaved }, { words });
  } else if (refused) {
    const isLast = queue[queue.length - 1] === each; // or an offer would act out of order
    const keys = isLast ? offers.map(({ label, tap }) => ({ label, act: () => accept(tap, each.label) })) : [];
    tellOfLoss(each, { words, keys, mend });
  } else {
    const others = stillLost().filter(({ tap }) => !isSameCell(tap, each.tap));
    if (others.length < stillLost().length) nameLost({ ...lost, taps: others });
    if (words && !others.length) tell(words);
  }
}

const stillLost = () => (lost.box?.isConnected ? lost.taps : []);
const isSameCell = (one, other) => one.meaning && one.meaning === other.meaning && uidOf(one.game) === uidOf(other.game);

// Add a { tap, label } to those that the message names as not saved.
export function tellOfLoss(each, why = {}) {
  const earlier = stillLost().filter(({ tap }) => !isSameCell(tap, each.tap));
  nameLost({ mend: earlier.length ? lost.mend : null, ...why, taps: [...earlier, each] });
}

// Name a tap that was never sent, with a key that sends it after all.
export function offerToSave({ tap, label }) {
  const save = { label: document.querySelector("#notice").dataset.save, act: () => accept(tap, label) };
  tellOfLoss({ tap, label }, { keys: [save] });
}

function nameLost({ taps, words = "", keys = [], mend }) {
  const labels = taps.map(({ label }) => label).join(", ");
  const named = document.querySelector("#notice").dataset.lost.replace("%", () => labels);
  const said = words && keys.length && taps.length === 1 ? words : `${words}\n${named}`.trim();
  // The scores go along to the game that they were meant for, and are filled in there.
  const scores = taps.filter(({ tap }) => tap.meaning).map(({ tap }) => [tap.meaning, tap.text ?? "0"]);
  const correct = () => location.assign(`${mend.go}?${new URLSearchParams([["part", "scores"], ...scores])}`);
  // Points that missed the finish are all added by one key.
  const points = taps.filter(({ tap }) => tap.do === "add" && tap.game === game());
  const add = { label: document.querySelector("#notice").dataset.save, act: () => points.forEach(({ tap, label }) => accept(tap, label)) };
  const offered = mend ? [{ label: mend.label, act: correct }] : points.length ? [add] : keys;
  lost = { taps, words, keys, mend, box: tell(taps.length ? said : "", { refused: true, keys: offered }) };
}

function accept(tap, label) {
  tell("");
  enqueue(tap, label);
  repaint();
}

function askFirstQuestion() {
  if (!questions.length) return ask("");
  const { words, offers, label } = questions[0];
  const choose = (tap) => {
    questions.shift();
    if (tap) enqueue(tap, label);
    save();
    askFirstQuestion();
    repaint();
  };
  ask(words, offers.map((offer) => ({ label: offer.label, act: () => choose(offer.tap) })));
}

// A picture's spots are too close together to be keys, so a tap on it means the nearest.
function nearestSpot(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  const distance = ([, x, y]) => Math.hypot(left + x * width - clientX, top + y * height - clientY);
  return JSON.parse(picture.dataset.spots).sort((one, other) => distance(one) - distance(other))[0][0];
}

function onClick(event) {
  const key = event.target.closest("[data-do]");
  if (!key) return;
  const { do: kind, spots, go } = key.dataset;
  const option = spots ? nearestSpot(key, event) : key.dataset.option;
  if (!handlers[kind]?.(key)) {
    const label = key.getAttribute("aria-label") ?? (key.querySelector("b") ?? key).textContent.trim();
    enqueue({ do: kind, option, seen: key.closest("[data-seen]")?.dataset.seen }, label, go);
  }
  repaint();
}

function paintLate() {
  setLate("taps", queue.some(({ shown, at }) => !shown && Date.now() - at > LATE_MS));
}

// Name an amount that the finish left on the keypad, and stop saying that a reopened game is over.
function followTheFinish() {
  if (document.body.dataset.page !== "play") return;
  const [typed, over] = [main.querySelector("[data-typed]"), !main.querySelector(".turn, .pad")];
  if (wasOver && !over && stillLost().length) nameLost({ ...lost, words: "" });
  wasOver = over;
  if (queue.length || typed?.textContent === leftTyped?.label) return; // waiting taps may change it
  if (stillLost().includes(leftTyped) && leftTyped.tap.game === game()) nameLost({ ...lost, taps: lost.taps.filter((each) => each !== leftTyped) });
  leftTyped = typed && { tap: { game: game(), do: "add", option: typed.dataset.column, text: typed.dataset.typed }, label: typed.textContent };
  if (leftTyped) tellOfLoss(leftTyped);
}

// A move that was refused in one game must not be read as owing in the next. Scores can still be saved.
function forgetTheLastGame() {
  if (document.body.dataset.page !== "play") return;
  const now = uidOf(game());
  const canBeSaved = ({ tap }) => tap.meaning || tap.do === "add";
  if (now !== shownGame && stillLost().length && !stillLost().some(canBeSaved)) tell("");
  shownGame = now;
}

function paint() {
  const waiting = queue.filter(({ shown }) => !shown);
  const meanings = waiting.filter(({ tap }) => tap.game === game()).map(({ tap }) => `${tap.do.replace("write", "cell")} ${tap.option ?? ""}`);
  for (const key of main.querySelectorAll("[data-do]")) {
    key.classList.toggle("pending", meanings.includes(`${key.dataset.do} ${key.dataset.option ?? ""}`));
  }
  const undo = main.querySelector('[data-do="undo"]');
  if (undo) undo.disabled = !(undo.dataset.seen || waiting.length);
  // A page may come before the answer, which alone says whether a tap was saved or refused.
  main.setAttribute("aria-busy", queue.length > 0);
  pendingSign.hidden = !queue.length;
  pendingSign.textContent = pendingSign.dataset.words.replace("%", () => queue.map(({ label }) => label).join(", "));
  paintLate();
}

main.addEventListener("click", onClick);
// A page that Back has restored must not send again what a later page has dealt with.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  [queue, questions] = [recall("taps", []), recall("questions", [])];
  askFirstQuestion();
  repaint();
});
paintWith(paint);
paintWith(followTheFinish);
paintWith(forgetTheLastGame);
askFirstQuestion();
sendTaps();
