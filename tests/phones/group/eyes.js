// What a simulated player sees of a page. It is added to every page that their phone loads.

(() => {
  // A person needs about this long to stop a finger that is on its way to the wrong place.
  const REACTION_MS = 200;
  const read = new WeakSet();
  let aim = null;
  let lastTouch = { box: {} };

  const words = (node) => node.textContent.replace(/[\u2066-\u2069]/g, "").trim();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
  const nameOf = (key) => (key.dataset.do ? `${key.dataset.do} ${key.dataset.option ?? ""}`.trim() : words(key));
  const keys = () => all("button, a");

  function centreOf(key) {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  const isOn = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;
  const isInReach = (key) => key.contains(document.elementFromPoint(...centreOf(key)));

  function look() {
    const notices = all("#notice > div").map((box) => {
      const isNew = !read.has(box);
      read.add(box);
      const keys = [...box.querySelectorAll("button:not(.close)")].map(words);
      return { words: words(box.querySelector("p")), refusal: box.matches(".refusal"), keys, isNew };
    });
    const [cursor] = all('[data-do="cell"][aria-current]');
    return {
      notices,
      keys: keys().map(nameOf),
      question: all("main h1").map(words).join(" "),
      pending: document.querySelector("main").getAttribute("aria-busy") === "true",
      revision: +document.querySelector("[data-revision]").dataset.revision,
      cursor: cursor?.dataset.option ?? "",
      filled: Boolean(cursor?.dataset.saw),
    };
  }

  // Return where a key is, having scrolled to it if need be, or null if it cannot be tapped.
  function aimAt(name) {
    const key = keys().find((each) => nameOf(each) === name);
    if (!key || key.disabled) return null;
    if (!isInReach(key)) key.scrollIntoView({ block: "center", inline: "center" });
    if (!isInReach(key)) return null;
    aim = { name, at: performance.now(), hit: null };
    const [x, y] = centreOf(key);
    const covers = isOn(key.getBoundingClientRect(), lastTouch.x, lastTouch.y) || isOn(lastTouch.box, x, y);
    return { x, y, ends: "ends" in key.dataset, under_last_touch: covers };
  }

  // Only the first touch after aiming is noted. A busy machine may deliver it so late that a person
  // would have seen the key go, and would have held back.
  function onClick(event) {
    const key = event.target.closest("button, a");
    if (!aim || aim.hit !== null) return;
    lastTouch = { x: event.clientX, y: event.clientY, box: key?.getBoundingClientRect() ?? {} };
    aim.event = event;
    aim.hit = key ? nameOf(key) : "";
    if (aim.hit !== aim.name && performance.now() - aim.at > REACTION_MS) {
      aim.hit = "";
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  // A touch that the page turns away in words is seen to have missed.
  const wasTurnedAway = () => aim?.event?.defaultPrevented && all("#notice .refusal").length > 0;

  addEventListener("click", onClick, true);
  window.eyes = { look, aimAt, hit: () => (wasTurnedAway() ? "" : (aim?.hit ?? null)) };
})();
