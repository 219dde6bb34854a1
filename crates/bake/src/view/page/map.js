// What the map shows: which floors, which names, and what is marked.
const floors = all("#plan .floor");
const floorButtons = all("#floors button");
const names = all("#marks text").map((text) => {
  const [alone, stacked] = String(text.dataset.room).split(" ").map(Number);
  return { text, alone, stacked };
});
const shapes = /** @type {SVGPathElement[]} */ ([...document.querySelectorAll("#plan [data-zone]")]);

/** @param {Element} shape */
const storeyOf = (shape) => Number(shape.closest(".floor")?.getAttribute("data-storey"));

/** @type {number | "all"} */
let storey = "all";
/** @param {number} index */
const isShown = (index) => storey === "all" || storey === index;

/** @type {Record<"chosen" | "hovered", Subject | null>} */
const marks = { chosen: null, hovered: null };

/**
 * Where in the window the pointer is, unless it has left the map or the keyboard has taken over.
 * @type {Point | null}
 */
let pointer = null;

/** @param {number | string} wanted */
function showStorey(wanted) {
  const button = floorButtons.find((it) => keyOf(it) === String(wanted));
  if (!button) return;
  storey = wanted === "all" ? wanted : Number(wanted);
  for (const it of floorButtons) it.ariaPressed = String(it === button);
  for (const group of all("[data-storey]")) {
    group.toggleAttribute("hidden", !isShown(Number(group.dataset.storey)));
  }
  // The other floors stay, faintly, to find one's way by.
  const others = floors.filter((_, index) => plan.hasFloors && !isShown(index));
  byId("ghost").replaceChildren(...others.map(ghostOf));
  showNames();
  mark("chosen", marks.chosen);
  mark("hovered", null);
  showReadout();
}

/** @param {Element} floor */
function ghostOf(floor) {
  const ghost = /** @type {Element} */ (all(".rim", floor)[0].cloneNode());
  ghost.removeAttribute("stroke");
  return ghost;
}

function showNames() {
  for (const { text, alone, stacked } of names) {
    text.toggleAttribute("hidden", camera.unit > (storey === "all" ? stacked : alone));
  }
}

/**
 * @param {keyof typeof marks} id
 * @param {Subject | null} subject
 */
function mark(id, subject) {
  marks[id] = subject;
  const [area, doors, edge, box, dots] = byId(id).children;
  const isLit = id === "hovered" && subject === marks.chosen;
  const lit = (subject?.shapes ?? []).filter((shape) => !isLit && isShown(storeyOf(shape)));
  area.setAttribute("d", lit.map((shape) => shape.getAttribute("d")).join(""));
  doors.setAttribute("d", (id === "chosen" && subject?.doors) || "");
  dots.setAttribute("d", (subject?.dots ?? []).filter((_, index) => isShown(index)).join(""));
  const outline = subject?.box ? outlineOf(subject.box) : "";
  for (const path of [edge, box]) path.setAttribute("d", outline);
}

/**
 * A box may be of any size, and a dashed line far out of sight is slow to draw.
 * @param {Box} box
 */
function outlineOf([west, south, , east, north]) {
  const [left, top, width, height] = plan.frame;
  const reach = 16 * Math.max(width, height);
  const [x0, x1] = [west, east].map((it) => Math.min(Math.max(it, left - reach), left + reach));
  const [y0, y1] = [south, north].map((it) => Math.min(Math.max(-it, top - reach), top + reach));
  return `M${x0} ${y0}H${x1}V${y1}H${x0}z`;
}

/** A ringed dot is hit from this many pixels away. */
const SPOT_RADIUS = 9;

/**
 * What is under a point of the window. The position has the ear's height if it is over a floor.
 * @param {Point} point
 */
function probe(point) {
  const [x, y] = camera.under(point);
  const shape = document.elementFromPoint(...point)?.closest("#plan [data-z]");
  const position = [x, -y, ...(shape ? [Number(shape.getAttribute("data-z"))] : [])];
  const zone = shape?.getAttribute("data-zone");
  /** @param {Spot} spot */
  const distance = (spot) => Math.hypot(spot.position[0] - x, spot.position[1] + y) / camera.unit;
  const near = subjects.spots.filter((it) => distance(it) <= SPOT_RADIUS && isShown(it.storey));
  const shown = near.filter((it) => !map.classList.contains(`no-${it.layer}`));
  const spot = shown.sort((a, b) => distance(a) - distance(b)).at(0);
  return { position, spot, index: zone ? Number(zone) : undefined };
}

/** Tells of what is under the pointer, or else under the keyboard's crosshair. */
function showReadout() {
  const point = pointer ?? (document.activeElement === map ? camera.middle() : null);
  const { position = [], spot, index } = point ? probe(point) : {};
  const own = point ? ownPosition(position) : [];
  const parts = [own.flatMap((it, axis) => (it === null ? [] : `${"xyz"[axis]} ${it}`)).join("  ")];
  if (position.length === 3) parts.push(subjects.describe(index));
  if (spot) parts.push(spot.name);
  byId("readout").textContent = parts.join("  ·  ");
  const subject = spot?.subject ?? (index === undefined ? null : subjects.at(index));
  if (point ? subject !== marks.hovered : !all(".list :is(:hover, :focus)").length) {
    mark("hovered", subject);
  }
}

