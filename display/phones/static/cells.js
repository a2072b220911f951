// This phone's own cursor and typing on the pad. A cell is sent whole, and the device checks it.

import { tell } from "./notices.js";
import { game, guardWith, main, paintWith, recall, remember, repaint, show, uidOf } from "./page.js";
import { askedAbout, enqueue, handle, offerToSave, pendingTaps, tellOfLoss, whenRefused } from "./taps.js";

// Someone may be about to type into a cell that another has just filled. They must not find their
// digits in the next one, so an idle cursor stays for this long.
const LINGER_MS = 3000;
// With nothing typed, a Next this soon after the last one is taken for a repeat of it.
const REPEAT_MS = 1000;
const SHOWN_LETTERS = 9;

const fresh = () => ({
  game: game(),
  seats: null, // that this phone held when the cursor was placed
  cell: null, // the id of the selected cell
  meaning: "", // which stays the same if an edit of the play moves it
  name: "", // and its spoken name
  text: null, // typed into it so far
  saw: "", // what it held when the cursor came
  chosen: false, // by a tap, and not by the page
  last: null, // the cell that Next last left
  skipped: [],
  askedFor: "",
});
let cursor = recall("cursor", fresh());
let filledAt = null; // when another filled the cell that the cursor is idle on
let nextAt = -Infinity;

const pad = () => main.querySelector(".pad");
const cells = () => [...main.querySelectorAll('[data-do="cell"]')];
const cellWith = (id) => cells().find(({ dataset }) => dataset.option === id);
// The cell that a tap or the cursor is on, even if the seats or the rows have changed since.
const cellFor = ({ game: then, meaning }, id) =>
  then === game() ? cellWith(id) : cells().find(({ dataset }) => uidOf(then) === uidOf(game()) && dataset.meaning === meaning);
const rowOf = (cell) => +cell.dataset.row;
const headingOf = (cell) => pad().querySelector(`th[data-row="${cell.dataset.row}"]`).dataset;
const pendingWrites = () =>
  pendingTaps()
    .filter((tap) => tap.do === "write")
    .map((tap) => (tap.game === game() ? tap : { ...tap, option: cellFor(tap)?.dataset.option }))
    .filter(({ option }) => option);
const pendingIn = (cell) => pendingWrites().filter(({ option }) => option === cell.dataset.option).pop();
const textIn = (cell) => pendingIn(cell)?.text ?? cell.dataset.text;
const figures = (text) => text.replace(/-/g, "−").replace(/\./g, pad()?.dataset.point ?? ".");

// The cells that are still to be filled, row by row.
function remaining() {
  const settled = [...pendingWrites().map(({ option }) => option), ...askedAbout(), ...cursor.skipped];
  const open = cells().filter(({ dataset }) => "wanted" in dataset && !settled.includes(dataset.option));
  return open.sort((one, other) => rowOf(one) - rowOf(other));
}

// A round is ahead while an earlier one has an empty cell.
const isAhead = (cell, open) => "rounds" in pad().dataset && open.some((other) => rowOf(other) < rowOf(cell));

// The next empty cell of this phone's own. Once those are done, a phone that has been helping
// goes on to the players who have none.
function nextCell() {
  const [open, last] = [remaining(), cellWith(cursor.last)];
  const lane = last?.closest("tr");
  const follows = (cell) => last && (rowOf(cell) - rowOf(last) || cell.closest("tr").rowIndex - lane.rowIndex) > 0;
  const firstOf = (some) => some.find(follows) ?? some[0];
  const due = open.filter((cell) => !isAhead(cell, open));
  const helping = lane && !lane.matches(".own");
  return (
    firstOf(due.filter((cell) => cell.closest(".own"))) ??
    firstOf(due.filter((cell) => helping && !cell.closest(".taken"))) ??
    open.find((cell) => cell.closest(".own"))
  );
}

function select(cell, chosen) {
  const { option = null, meaning = "", name = "", saw = "" } = cell?.dataset ?? {};
  Object.assign(cursor, { cell: option, meaning, name, saw, text: null, chosen });
  filledAt = null;
}

function send(text) {
  const label = text ? `${cursor.name}: ${figures(text)}` : cursor.name;
  enqueue({ do: "write", option: cursor.cell, meaning: cursor.meaning, text, saw: cursor.saw }, label);
}

// Leaving a cell saves it, as on the panel.
function saveTyping() {
  if (pad() && cursor.text !== null) send(cursor.text);
  cursor.text = null;
}

function type(key) {
  const [cell, sign] = [cellWith(cursor.cell), key.dataset.option.slice(4)];
  const refusal = cell ? key.dataset.refusal : key.parentNode.dataset.noCell;
  if (refusal) return tell(refusal, { refused: true, lasts: false });
  // The first key replaces what is in the cell, but Plus, Minus and Backspace edit it.
  const text = cursor.text ?? (["+", "-", "erase"].includes(sign) ? textIn(cell) : "");
  const turnedRound = (_, was, digits, at) => (was === "-" ? (at ? "+" : "") : "-") + digits;
  if (sign === "erase") cursor.text = text.slice(0, -1);
  else if (sign === "sign") cursor.text = text.replace(/([+-]?)([\d.]*)$/, turnedRound);
  else cursor.text = ("+-".includes(sign) ? text.replace(/[+-]+$/, "") : text) + sign;
}

// Whether Next itself has led on to this cell's round, in which nobody has scored yet.
function opensRound(cell) {
  const last = cellWith(cursor.last);
  const begun = cells().some((each) => rowOf(each) === rowOf(cell) && (each.dataset.saw || pendingIn(each)));
  return "rounds" in pad().dataset && !cursor.chosen && last && rowOf(last) < rowOf(cell) && !begun;
}

// Whether Next must wait for a number: the row needs one, or the round has not begun.
function needsNumber(cell) {
  if (/\d/.test(cursor.text ?? "") || cell.dataset.value || pendingIn(cell)) return false;
  return pad().dataset.ifEmpty === "ask" || isAhead(cell, remaining()) || opensRound(cell);
}

function next(key) {
  const cell = cellWith(cursor.cell);
  const { noCell, noNumber } = key.parentNode.dataset;
  const repeated = cursor.text === null && !cursor.chosen && performance.now() - nextAt < REPEAT_MS;
  if (!cell || needsNumber(cell) || repeated) return tell(cell ? noNumber : noCell, { refused: true, lasts: false });
  nextAt = performance.now();
  const filled = cell.dataset.saw || pendingIn(cell);
  if (!filled && !/\d/.test(cursor.text ?? "") && pad().dataset.ifEmpty === "skip") cursor.skipped.push(cursor.cell);
  else if (cursor.text !== null || !filled) send(cursor.text);
  cursor.last = cursor.cell;
  select(nextCell(), false);
}

// Undo clears what is typed. Otherwise it goes to the device, and the cursor to the cell concerned.
function undo(key) {
  if (!pad()) return false;
  if (cursor.text !== null) {
    cursor.text = null;
    return true;
  }
  const cell = cellWith(pendingWrites().pop()?.option ?? key.dataset.cell);
  if (!cell) return false;
  select(cell, true);
  // The key does not yet say what a second Undo would take, so that one can name no cell.
  const waiting = pendingTaps();
  if (waiting.length && waiting.pop().do !== "write") return false;
  enqueue({ do: "undo", cell: cell.dataset.option }, key.querySelector("b").textContent);
  return true;
}

// Redo fills the cell again that Undo led to, so the cursor goes on.
function redo() {
  if (!pad() || !cursor.chosen || cursor.text !== null) return;
  cursor.last = cursor.cell;
  select(nextCell(), false);
}

// Move a cursor that nobody has placed off a cell that is no longer wanted, or onto one that is.
function followTheSheet() {
  const { at } = pad().dataset;
  if (at !== cursor.askedFor && at && cursor.text === null) select(cellWith(at), true);
  cursor.askedFor = at;
  const cell = cellWith(cursor.cell);
  if (!cell) {
    tellOfLostTyping();
    return select(nextCell(), false);
  }
  if (cursor.text !== null || cursor.chosen) return;
  if (!cell.dataset.saw) {
    filledAt = null;
    const ownOpen = remaining().filter((each) => each.closest(".own")); // Undo may have emptied one
    if (!("wanted" in cell.dataset) || isAhead(cell, ownOpen)) select(nextCell(), false);
  } else if (filledAt === null) {
    filledAt = performance.now();
    setTimeout(repaint, LINGER_MS + 10);
  } else if (performance.now() - filledAt > LINGER_MS) select(nextCell(), false);
}

function tellOfLostTyping(tellOf = tellOfLoss) {
  if (!cursor.text) return;
  const { game, cell, meaning, name, text, saw } = cursor;
  tellOf({ tap: { game, do: "write", option: cell, meaning, text, saw }, label: `${name}: ${figures(text)}` });
}

// After an edit of the play, keep the cursor and the typing with their cell, if it is still there.
function followTheEdit() {
  const cell = cellFor(cursor, cursor.cell);
  if (!cell) tellOfLostTyping();
  const kept = cell && { ...cursor, game: game(), cell: cell.dataset.option, last: null, skipped: [] };
  cursor = kept ? { ...kept, seats: null } : fresh();
}

// A phone that takes other seats starts again at its own first empty cell.
function followTheSeats() {
  const { seats } = main.querySelector("[data-seats]").dataset;
  if ((cursor.seats ?? seats) !== seats) {
    tellOfLostTyping();
    cursor = fresh();
  }
  cursor.seats = seats;
}

// The cursor goes back to the first score that was refused, unless another is being typed.
whenRefused((taps) => {
  const refused = taps.filter((tap) => tap.do === "write" && uidOf(tap.game) === uidOf(game()));
  if (!pad() || !refused.length || cursor.text !== null) return;
  const cell = cellFor(refused[0], refused[0].option);
  cursor.last = null;
  select(cell ?? nextCell(), Boolean(cell));
});

// What a sum or a count comes to. This is only a preview: the device works out what is saved.
function working(text, each) {
  const terms = text.match(/[+-]?(\d+\.?\d*|\.\d+)/g) ?? [];
  if (terms.length < (each > 1 ? 1 : 2)) return "";
  const total = +(terms.reduce((sum, term) => sum + +term, 0) * each).toFixed(6);
  return `${each > 1 ? `× ${each} ` : ""}= ${figures(`${total}`)}`;
}

function paintCells(selected) {
  const reached = Math.max(selected ? rowOf(selected) : 0, ...cells().filter(pendingIn).map(rowOf));
  for (const cell of pad().querySelectorAll("[data-value]")) {
    const text = (cell === selected ? cursor.text : null) ?? pendingIn(cell)?.text;
    const shown = text == null ? cell.dataset.value : figures(text);
    if (cell.textContent !== shown) cell.textContent = shown;
    cell.toggleAttribute("aria-current", false);
    cell.parentNode.classList.toggle("reached", rowOf(cell) <= reached);
  }
  for (const heading of pad().querySelectorAll("th[data-row]")) {
    heading.classList.toggle("reached", rowOf(heading) <= reached);
    heading.classList.toggle("lit", heading.dataset.row === selected?.dataset.row);
  }
  selected?.setAttribute("aria-current", "true");
}

function paintField(cell, allCounted) {
  const [question, hint, typed, result] = pad().querySelectorAll(".field h1, .field p, output b, output small");
  const text = cell ? (cursor.text ?? textIn(cell)) : "";
  const state = pendingWrites().length ? "waiting" : allCounted ? "all" : "resting";
  question.textContent = cell ? cell.dataset.name : question.dataset[state];
  hint.textContent = cell ? cell.dataset.hint : hint.dataset.resting;
  typed.textContent = figures(text.length > SHOWN_LETTERS ? `…${text.slice(1 - SHOWN_LETTERS)}` : text) || (cell ? "_" : "");
  typed.className = cursor.text === null ? "" : "typed";
  result.textContent = cell ? working(text, +headingOf(cell).each) : "";
}

function paintKeys(cell, allCounted) {
  const [onward, finish] = pad().querySelectorAll(".onward");
  const finishing = Boolean(finish) && !cell && allCounted;
  onward.hidden = finishing;
  if (finish) finish.hidden = !finishing;
  if (finish) finish.querySelector("small").hidden = pendingWrites().length > 0; // who wins may change
  if (cell && !needsNumber(cell)) onward.removeAttribute("aria-disabled");
  else onward.setAttribute("aria-disabled", "true");
  onward.querySelector("small").textContent = cell && cursor.text === null && !needsNumber(cell) && !pendingIn(cell) ? cell.dataset.next : "";
  onward.parentNode.classList.toggle("resting", !cell);
}

function paintUndo() {
  const [key, sent] = [main.querySelector('[data-do="undo"]'), pendingWrites().pop()];
  const latest = sent && `${cellWith(sent.option)?.dataset.name}: ${figures(sent.text ?? "")}`;
  key.querySelector("small").textContent = cursor.text === null ? (latest ?? key.dataset.what) : figures(cursor.text);
  if (cursor.text !== null) key.disabled = false;
}

let inView = null;

function paint() {
  const onPlayPage = document.body.dataset.page === "play";
  if (onPlayPage && game() && cursor.game !== game()) followTheEdit();
  if (pad()) {
    followTheSeats();
    followTheSheet();
    const [cell, allCounted] = [cellWith(cursor.cell), !remaining().length];
    paintCells(cell);
    paintField(cell, allCounted);
    paintKeys(cell, allCounted);
    paintUndo();
    // The player's own scrolling holds until the cursor moves, or the sheet changes its shape.
    const sheet = pad().querySelector(".sheet");
    const place = [cursor.cell, sheet.clientHeight, sheet.scrollHeight, sheet.scrollWidth].join();
    if (place !== inView) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    inView = place;
  } else if (onPlayPage && cursor.text === null) {
    select(null, false);
    inView = null;
  }
  remember("cursor", cursor);
}

// The pad is not taken away from under half a number, unless the game is over or gone.
guardWith((page) => {
  if (!pad() || cursor.text === null) return true;
  const shown = page.querySelector(".screen").dataset.game;
  if (uidOf(shown) === uidOf(cursor.game) && page.querySelector(".pad")) return true;
  if (shown === cursor.game && page.querySelector(".turn")) return false;
  tellOfLostTyping(offerToSave);
  select(null, false);
  return true;
});

// Each of these is dealt with here alone, and may let a page that was held back be shown.
const own = (act) => (key) => {
  act(key);
  show();
  return true;
};
handle("type", own(type));
handle("next", own(next));
handle(
  "cell",
  own((cell) => {
    if (cell.dataset.option === cursor.cell) return (cursor.chosen = true);
    saveTyping();
    select(cell, true);
  }),
);
handle("undo", undo);
handle("redo", redo);
handle("choose", saveTyping);
handle("look", saveTyping);
handle("cancel", () => select(null, false));
paintWith(paint);
