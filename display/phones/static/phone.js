// Follows the device's stream of pages, and says so when it cannot. No rule and no word is in here.

import { followResults } from "./history.js";
import { main, show } from "./page.js";
import { setLate } from "./notices.js";
import { beforeChange } from "./slips.js";
import { answeredTaps, confirm, sendTaps, whenPageIsLate } from "./taps.js";

const cutOff = document.querySelector("#cut-off");
const SILENCE_MS = 10000; // the device sends a beat every four seconds
const SLOW_MS = 1500;
const RETRY_MS = 1000;

let stream, silence, slow;

function setCutOff(cut) {
  cutOff.hidden = !cut;
  main.classList.toggle("cut-off", cut);
}

function hangUp() {
  if (stream) stream.onerror = null; // or WebKit reports the closing when Back restores the page
  stream?.close();
  clearTimeout(silence);
  clearTimeout(slow);
}

function connect() {
  hangUp();
  if (document.hidden) return; // a browser allows few connections, and ends these unannounced
  let saved = answeredTaps(); // the first page shows these, even if the device has restarted
  silence = setTimeout(lost, SILENCE_MS);
  slow = setTimeout(() => setLate("stream", true), SLOW_MS);
  stream = new EventSource(`/stream?page=${document.body.dataset.page}`);
  stream.onerror = lost;
  stream.addEventListener("results", ({ data }) => followResults(data));
  stream.onmessage = ({ data, lastEventId }) => {
    clearTimeout(slow);
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    setCutOff(false);
    setLate("stream", false);
    const [isOwn, page] = [confirm(lastEventId, saved), JSON.parse(data)];
    saved = [];
    if (page) beforeChange(isOwn);
    show(page);
    sendTaps();
  };
}

function lost() {
  hangUp();
  setCutOff(true);
  silence = setTimeout(connect, RETRY_MS);
  fetch("/admitted", { signal: AbortSignal.timeout?.(RETRY_MS) }).then(
    ({ status }) => [401, 429].includes(status) && location.reload(),
    () => {},
  );
}

const address = new URL(location);
address.searchParams.delete("key"); // a cookie has it now
history.replaceState(null, "", address);
whenPageIsLate(() => stream?.readyState === EventSource.CONNECTING || connect());
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", hangUp);
addEventListener("online", connect);
addEventListener("offline", lost);
document.addEventListener("visibilitychange", connect);
connect();
document.body.dataset.following = ""; // or the scoreboard's fallback takes over
