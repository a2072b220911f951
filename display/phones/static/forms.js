// Forms, which are sent as JSON. Each has an id, so that sending it again does it once.
//
// The device answers with `go` (a page), `news`, or `error`. An error may name a `field`, with
// `at` if there are several of that name, or offer `keys`, each with a page to `go` to or with
// values to `add` to the form.

import { tell } from "./notices.js";
import { newId, post } from "./requests.js";

const main = document.querySelector("main");

const DOUBLE_TAP_MS = 400;
const RETRY_MS = 500;
const GIVE_UP_MS = 20000; // any later, and the table would no longer expect it
const TYPED_IN = "input:not([type]), input[type=text], textarea";

let sending = false;
let unanswered = {}; // the request that was given up on, which keeps its id if it is tapped again

const wait = (ms) => new Promise((done) => setTimeout(done, ms));

// Return a form's fields of this name, whether or not it is the name of a list.
export const fieldsNamed = (form, name) =>
  [...form.elements].filter((field) => [name, `${name}[]`].includes(field.name));

// Return what a form sends. A hidden field is left out, as is one marked `data-unsent`.
function valuesOf(form, submitter) {
  const values = {};
  for (const field of form.elements) {
    const { name, type, value } = field;
    const unchecked = ["radio", "checkbox"].includes(type) && !field.checked;
    const unpressed = field.matches("button") && field !== submitter;
    const left = field.disabled || field.closest("[hidden], [data-unsent]");
    if (!name || unchecked || unpressed || left) continue;
    if (name.endsWith("[]")) (values[name.slice(0, -2)] ??= []).push(value);
    else values[name] = value;
  }
  return values;
}

function setSending(now, key) {
  sending = now;
  document.body.classList.toggle("sending", now);
  main.querySelector(".sent")?.classList.remove("sent");
  key?.classList.add("sent");
}

// Post until an answer comes, or for as long as is sensible.
async function postPatiently(path, values) {
  const request = JSON.stringify([path, values]);
  const id = unanswered.request === request ? unanswered.id : newId();
  const began = performance.now();
  unanswered = { request, id };
  do {
    const answer = await post(path, { id, ...values });
    if (!answer.failed) {
      if (!answer.error) unanswered = {};
      return answer;
    }
    await wait(RETRY_MS);
  } while (performance.now() - began < GIVE_UP_MS);
  return { error: document.body.dataset.noAnswer };
}

function clearFault() {
  main.querySelector(".field-fault")?.remove();
  for (const field of main.querySelectorAll("form[data-post] [aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

// Mark a field, and say below it what is wrong.
function showFault(field, words) {
  const fault = document.createElement("p");
  Object.assign(fault, { id: "field-fault", className: "field-fault", textContent: words });
  fault.setAttribute("role", "alert");
  (field.closest(".seat, .choices") ?? field.closest("label") ?? field).after(fault);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", fault.id);
  field.closest("details")?.setAttribute("open", "");
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
}

async function send(form, submitter, added = {}) {
  if (sending) return;
  tell("");
  clearFault();
  setSending(true, submitter);
  // The second half of a double tap must not land on whatever the answer brings.
  const doubleTap = wait(DOUBLE_TAP_MS);
  const answer = await postPatiently(form.dataset.post, { ...valuesOf(form, submitter), ...added });
  if (answer.go) {
    form.dispatchEvent(new Event("accepted"));
    await doubleTap;
    location.assign(answer.go);
    return;
  }
  setSending(false);
  const field = fieldsNamed(form, answer.field)[answer.at ?? 0];
  if (field && !field.closest("[hidden]") && field.type !== "hidden") {
    showFault(field, answer.error);
    return;
  }
  const keys = (answer.keys ?? []).map(({ label, go, add }) => ({
    label,
    act: () => (go ? location.assign(go) : send(form, submitter, add)),
  }));
  tell(answer.error ?? answer.news ?? "", { refused: Boolean(answer.error), keys });
}

main.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

// While a form is on its way, no other key answers. Links do, so that nobody is trapped.
function holdBack(event) {
  if (!sending || !event.target.closest?.("main button, main label")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", holdBack, { capture: true });

// Enter moves to the next field that is typed in, and after the last it puts the keyboard away.
main.addEventListener("keydown", (event) => {
  const { target: from, key, isComposing } = event;
  if (key !== "Enter" || isComposing || !from.matches("form[data-post] :is(input, select)")) return;
  const typedIn = [...from.form.querySelectorAll(TYPED_IN)];
  if (typedIn.length < 2) return;
  event.preventDefault();
  const follows = (field) => from.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
  const inView = (field) => !field.closest("[hidden], .computer, details:not([open])");
  const next = typedIn.find((field) => follows(field) && inView(field));
  if (next) next.focus();
  else from.blur();
});

main.addEventListener("input", ({ target }) => {
  if (main.querySelector("form[data-post] [aria-invalid]")?.name === target.name) clearFault();
});

addEventListener("pageshow", ({ persisted }) => persisted && setSending(false));
