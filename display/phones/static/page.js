// What is on show, and what a tab remembers through a reload.

export const main = document.querySelector("main");
export const game = () => main.querySelector(".screen").dataset.game;
// The part of a game's id that stays the same when the play is edited.
export const uidOf = (id) => id?.split(".")[0];

const painters = [];

// Have `paint` add this phone's own state to the page, now and after every change.
export function paintWith(paint) {
  painters.push(paint);
  paint();
}

export const repaint = () => painters.forEach((paint) => paint());

// A browser may refuse to store anything. The page then works, but forgets on a reload.
export function recall(name, otherwise, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(name, JSON.stringify(value));
  } catch {}
}

// The content security policy forbids style attributes.
function applyStyles() {
  for (const each of main.querySelectorAll("[data-css], [style]")) {
    each.style.cssText = each.dataset.css ?? "";
  }
}

// In place, so that focus, scrolling and a finger on its way down all keep their element.
function morph(old, fresh) {
  const nodes = [...fresh.childNodes];
  nodes.forEach((node, at) => {
    const there = old.childNodes[at];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName || !node.attributes) {
      if (!there.isEqualNode(node)) there.replaceWith(node);
    } else if (!there.isEqualNode(node)) {
      for (const name of there.getAttributeNames()) {
        if (!node.hasAttribute(name) && name !== "open") there.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (there.getAttribute(name) !== value) there.setAttribute(name, value);
      }
      morph(there, node);
    }
  });
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
}

// A stream sends each piece of art once, so it is kept apart from the pages that come and go.
function keepArt(page) {
  const art = page.querySelector(".defs");
  if (!art) return;
  for (const piece of [...art.firstChild.children]) {
    if (document.querySelector(`body > .defs #${piece.id}`)) piece.remove();
  }
  art.firstChild.hasChildNodes() ? document.body.append(art) : art.remove();
}

// The page is the same for several phones, so each marks its own seats.
function markOwnSeats() {
  const seats = main.querySelector("[data-seats]")?.dataset.seats.split(" ") ?? [];
  main.querySelectorAll(".tile").forEach((tile, seat) => tile.classList.toggle("held", seats.includes(`${seat}`)));
}

let heldBack = null;
let mayShow = () => true;

// Have `allows` asked about each new page, which waits for as long as it says no.
export function guardWith(allows) {
  mayShow = allows;
}

// Show a page that the device has sent or, with no `html`, one that has been held back.
export function show(html) {
  if (html) {
    heldBack = document.createElement("template");
    heldBack.innerHTML = html;
    keepArt(heldBack.content);
  }
  if (heldBack && mayShow(heldBack.content)) {
    morph(main, heldBack.content);
    heldBack = null;
    applyStyles();
  }
  repaint();
}

keepArt(main);
applyStyles();
paintWith(markOwnSeats);
