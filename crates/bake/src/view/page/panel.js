// The panel that tells of what is chosen, and the buttons that choose.

/**
 * Makes a button mark something while it is pointed at, and go to it when it is pressed.
 * @param {HTMLElement} button
 * @param {Subject} subject
 * @param {() => void} go
 */
function leadsTo(button, subject, go) {
  button.onpointerenter = button.onfocus = () => mark("hovered", subject);
  button.onpointerleave = button.onblur = () => mark("hovered", null);
  button.onclick = go;
  return button;
}

/** On a narrow screen, the panel is a sheet over the foot of the window, and the lists are under the map. */
const isNarrow = () => matchMedia("(width <= 1000px)").matches;

/**
 * Marks something, or nothing, and fills the panel. Empty facts are left out.
 * @param {Subject | null} subject
 * @param {Record<string, (Node | string)[]>} facts
 */
function choose(subject, title = "", facts = {}, advice = "") {
  marks.chosen?.row?.removeAttribute("aria-current");
  mark("chosen", subject);
  mark("hovered", null);
  const storeys = (subject?.shapes ?? []).map(storeyOf).map(String);
  for (const it of floorButtons) it.classList.toggle("has-chosen", storeys.includes(keyOf(it)));
  const hadFocus = byId("details").contains(document.activeElement);
  byId("details").hidden = !subject;
  if (hadFocus) (subject ? byId("close") : map).focus();
  if (!subject) return;
  subject.row?.setAttribute("aria-current", "true");
  if (isNarrow()) scrollTo(0, 0);
  else subject.row?.scrollIntoView({ block: "nearest" });
  byId("name").textContent = title;
  byId("advice").textContent = advice;
  const rows = Object.entries(facts).filter(([, parts]) => parts.length > 0);
  const cells = rows.flatMap(([term, parts]) => [element("dt", term), element("dd", ...parts)]);
  byId("facts").replaceChildren(...cells);
}

/**
 * A list is one stop for the tab key, and the arrows move within it.
 * @param {HTMLElement} list
 */
function enterAt(list, row = all("button:not([hidden])", list).at(0)) {
  for (const it of all("button", list)) it.tabIndex = it === row ? 0 : -1;
}

