// Ignores the touches that nobody meant: double taps, and taps for a key that has just gone.

import { isRefusing, tell } from "./notices.js";
import { main } from "./page.js";

const DOUBLE_TAP_MS = 400;
const ON_ITS_WAY_MS = 1000; // a player who is looking at the table does not see a key go

let lastTouch = { at: -Infinity };
let earlierPages = []; // that others have changed, each with when it went and where its keys were
let lookAgain = null; // the message

const isIn = ({ left, right, top, bottom }, { x, y }) => left < x && x < right && top < y && y < bottom;
const meaningOf = (key) => (key.dataset.do ? `${key.dataset.do} ${key.dataset.option}` : key.textContent);
const justGone = (now) => earlierPages.filter(({ at }) => now - at < ON_ITS_WAY_MS);

// Call this before a new page is shown. A change that this phone has asked for is no surprise.
export function beforeChange(isOwn) {
  const at = performance.now();
  const noted = (key) => ({ box: key.getBoundingClientRect(), meaning: meaningOf(key) });
  const keys = [...main.querySelectorAll(":is(button, a, [data-do]):not(:disabled, [aria-disabled])")];
  earlierPages = isOwn ? [] : [...justGone(at), { at, keys: keys.map(noted) }];
}

// Whether someone else's move has only just put this key where another was.
function isForAnotherKey({ timeStamp, clientX: x, clientY: y, detail }, key) {
  if (!detail || !main.contains(key)) return false; // a keyboard, or a message's own key
  if (key.matches("a") && document.body.dataset.page !== "play") return false; // it loses nothing
  const { left, top, width, height } = key.getBoundingClientRect();
  const [touch, centre] = [{ x, y }, { x: left + width / 2, y: top + height / 2 }];
  const isThisKey = ({ box, meaning }) => meaning === meaningOf(key) && (isIn(box, touch) || isIn(box, centre));
  return justGone(timeStamp).some(({ keys }) => keys.some(({ box }) => isIn(box, touch)) && !keys.some(isThisKey));
}

// A second touch is a slip if the first one ended something, or if another key has taken its place.
function isDoubleTap({ timeStamp: at, clientX: x, clientY: y, detail }, key) {
  if (at - lastTouch.at >= DOUBLE_TAP_MS) return false;
  if (meaningOf(key) === lastTouch.meaning) return lastTouch.ends;
  // The two touches may lie a little apart, and a browser moves one that falls between keys.
  return detail > 0 && (isIn(key.getBoundingClientRect(), lastTouch) || (lastTouch.ends && isIn(lastTouch.box, { x, y })));
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onTouch(event) {
  const key = event.target.closest?.("button, a");
  if (!key) return;
  if (isDoubleTap(event, key)) return ignore(event);
  if (isForAnotherKey(event, key)) {
    // A message that is on show may name a score that was not saved, which matters more.
    if (!isRefusing()) lookAgain = tell(document.querySelector("#notice").dataset.movedOn, { refused: true, lasts: false });
    return ignore(event);
  }
  const { timeStamp: at, clientX: x, clientY: y } = event;
  lastTouch = { at, x, y, box: key.getBoundingClientRect(), meaning: meaningOf(key), ends: "ends" in key.dataset };
  earlierPages = []; // the player has seen the new page
  if (lookAgain?.isConnected && main.contains(key)) tell("");
}

addEventListener("click", onTouch, { capture: true });
