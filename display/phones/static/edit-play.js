// Edit this play: shows the fields that the present choices need, and takes taps on team seats.
// Each part is saved by itself, so one that has been changed must be settled before any other.

import { fieldsNamed } from "./forms.js";
import { tell } from "./notices.js";

const page = document.querySelector("#edit-play");

let changed = null; // the form that holds unsaved changes

// Hold back a tap outside that form, and ask what to do with them.
function guardChanges(event) {
  const key = event.target.closest("main :is(a, button, summary, label, input, textarea)");
  if (!changed || !key || changed.contains(key)) return;
  event.preventDefault();
  event.stopPropagation();
  key.blur();
  const { unsaved, save, drop } = page.dataset;
  const keys = [
    { label: save, act: () => changed.querySelector(".primary").click() },
    { label: drop, act: () => location.assign(location.pathname) },
  ];
  tell(unsaved, { refused: true, keys });
}

function showFields() {
  for (const part of page.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split(":");
    const chosen = fieldsNamed(part.closest("form"), name).find((field) => field.checked);
    part.hidden = !values.split(",").includes(chosen?.value);
  }
}

// Move a seat to the next team. After the last comes a new one, and then the first again.
function nextTeam(key) {
  const own = key.nextElementSibling;
  const names = key.form.querySelector(".team-names").options;
  const others = fieldsNamed(key.form, "teams").filter((field) => field !== own);
  const most = Math.min(names.length, Math.max(...others.map(({ value }) => +value)) + 1);
  own.value = +own.value < most ? +own.value + 1 : 1;
  key.querySelector("small").textContent = names[own.value - 1].value;
}

if (page) {
  showFields();
  const brought = page.querySelector("[data-brought]");
  changed = brought?.form ?? null;
  brought?.scrollIntoView({ block: "center" });
  page.addEventListener("input", showFields);
  page.addEventListener("input", ({ target }) => (changed ??= target.form));
  addEventListener("click", guardChanges, { capture: true });
  page.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-next-team]");
    if (!key) return;
    nextTeam(key);
    changed = key.form;
  });
}
