// The form for a new game. It shows a title's settings, but never over what the player has set.

import { fieldsNamed } from "./forms.js";

const form = document.querySelector("#new-game");

const TYPING_MS = 150;
const RETRY_MS = 1000;
const PATIENCE_MS = 5000;
const OF_TITLE = [
  "scoring",
  "lowest_wins",
  "categories",
  "target",
  "finish_round",
  "rounds",
  "mode",
  "teams",
];
// The address may name a title, which must not take on another title's draft.
const DRAFT = `draft ${location.pathname}${location.search}`;

const changed = new Set(); // the names of the fields that the player has set
let asked; // the title whose settings are wanted
let asking; // the timer of the next request for them

const nameOf = (field) => field.name.replace("[]", "");

// Return a field's value, or a list's values.
function read(name) {
  const fields = fieldsNamed(form, name);
  if (fields[0].name.endsWith("[]")) return fields.map((field) => field.value);
  return fields.find((field) => field.type !== "radio" || field.checked)?.value;
}

function write(name, value) {
  fieldsNamed(form, name).forEach((field, at) => {
    if (field.type === "radio") field.checked = field.value === value;
    else field.value = Array.isArray(value) ? (value[at] ?? "") : value;
  });
}

// Show the fields that the present choices need.
function showFields() {
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split(":");
    part.hidden = !values.split(",").includes(read(name));
  }
  const more = form.querySelector(".more-seats");
  if (more && [...more.querySelectorAll("input")].some(({ value }) => value)) more.open = true;
  showComputers();
}

// A seat with a level needs no name, and leaves only one way to log.
function showComputers() {
  for (const level of fieldsNamed(form, "levels")) {
    level.closest(".seat").classList.toggle("computer", !level.hidden && Boolean(level.value));
  }
  const any = Boolean(form.querySelector(".seat.computer:not([hidden])"));
  for (const way of fieldsNamed(form, "way")) way.disabled = any;
  form.querySelector("#how-it-plays")?.toggleAttribute("hidden", !any);
}

// What was set outlasts a reload, and a look at the rules or at someone else's game.
function keepDraft() {
  try {
    const draft = Object.fromEntries([...changed].map((name) => [name, read(name)]));
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch {
    // A browser may be set to keep nothing.
  }
}

function restoreDraft() {
  try {
    for (const [name, value] of Object.entries(JSON.parse(sessionStorage.getItem(DRAFT)) ?? {})) {
      write(name, value);
      changed.add(name);
    }
  } catch {
    // A browser may be set to keep nothing.
  }
}

function noteChanged(...names) {
  for (const name of names) {
    changed.add(name);
    for (const field of fieldsNamed(form, name)) field.removeAttribute("data-unsent");
  }
  showFields();
  keepDraft();
}

// Until a title's settings are here, the form sends only those that the player has set.
function showTitle(kind, settings = {}) {
  const status = form.querySelector("#title-status");
  status.textContent = (asked && status.dataset[kind]) || "";
  form.classList.toggle("looking-up", kind === "waiting");
  for (const part of form.querySelectorAll(".of-title")) part.hidden = kind === "registered";
  for (const name of OF_TITLE.filter((name) => !changed.has(name))) {
    if (name in settings) write(name, settings[name]);
    for (const field of fieldsNamed(form, name)) {
      field.toggleAttribute("data-unsent", kind === "waiting");
    }
  }
  showFields();
}

// Teams go by seat, so the same players have the same partners only in the same order.
function seatAsLastTime(seated) {
  const offered = read("names").filter(Boolean);
  const same = seated.length === offered.length && seated.every((name) => offered.includes(name));
  if (same && !changed.has("names") && !changed.has("teams")) write("names", seated);
}

async function fetchTitle(name) {
  const found = await fetch(`/title?${new URLSearchParams({ name })}`, {
    signal: AbortSignal.timeout?.(PATIENCE_MS),
  })
    .then((answer) => answer.json())
    .catch(() => ({}));
  if (name !== asked) return;
  clearTimeout(asking);
  if (!found.fields) {
    asking = setTimeout(fetchTitle, RETRY_MS, name);
    return;
  }
  seatAsLastTime(found.seated ?? []);
  showTitle(found.kind, found.fields);
}

function lookUpTitle() {
  asked = read("title");
  showTitle("waiting");
  clearTimeout(asking);
  asking = setTimeout(fetchTitle, TYPING_MS, asked);
}

// Give a seat a colour. Whoever had it takes the one that is now free.
function giveColour(select, colour) {
  const selects = fieldsNamed(form, "colours");
  select.value = colour;
  const free = [...select.options].find(({ value }) => !read("colours").includes(value));
  const other = selects.find((each) => each !== select && each.value === colour);
  if (other && free) other.value = free.value;
}

function giveLastColour(input) {
  const colour = [...input.list.options].find(({ value }) => value === input.value)?.dataset.colour;
  const select = input.closest(".seat").querySelector('[name="colours[]"]');
  if (colour && !changed.has("colours")) giveColour(select, colour);
}

// Swap a player with the one above. Their colour and any team that they chose go with them.
function moveUp(seat) {
  const at = [...form.querySelectorAll(".seat")].indexOf(seat);
  for (const field of seat.querySelectorAll("[name]:not([hidden])")) {
    const above = fieldsNamed(form, nameOf(field))[at - 1];
    [above.value, field.value] = [field.value, above.value];
    noteChanged(nameOf(field));
  }
}

function edited({ target: field }) {
  const name = nameOf(field);
  if (name === "colours") giveColour(field, field.value);
  if (name === "names") giveLastColour(field);
  noteChanged(name);
  if (name === "title" && field.value !== asked) lookUpTitle();
}

function tapped({ target }) {
  // Choosing what is already chosen changes nothing, but it is the player's choice from then on.
  if (target.type === "radio") noteChanged(target.name);
  if (target.closest("[data-move-up]:enabled")) moveUp(target.closest(".seat"));
}

if (form) {
  // A slow link shows the form before this script, so some of it may have been set already.
  const early = [...form.querySelectorAll("input, textarea")].filter((field) =>
    field.type === "radio"
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue,
  );
  const typed = early.map((field) => [nameOf(field), read(nameOf(field))]);
  restoreDraft();
  for (const [name, value] of typed) write(name, value);
  noteChanged(...typed.map(([name]) => name));
  fieldsNamed(form, "names").forEach(giveLastColour);
  if (changed.has("title") || form.elements.title?.value) lookUpTitle();
  form.addEventListener("input", edited);
  form.addEventListener("click", tapped);
  form.addEventListener("accepted", () => {
    changed.clear();
    keepDraft();
  });
}
