// What the map shows: which floors, which names, and what is marked.
const floors = all("#plan .floor");
const floorButtons = all("#floors button");
const names = all("#marks text").map((text) => [text, text.dataset.room.split(" ").map(Number)]);
const storeyOf = (shape) => Number(shape.closest(".floor").dataset.storey);

for (const zone of data.zones) zone.shapes = [];
for (const shape of all("#plan [data-zone]")) data.zones[shape.dataset.zone].shapes.push(shape);
data.ranking.forEach((index, rank) => (data.zones[index].rank = rank));

/** The index of the storey that is shown, or "all". */
let storey = "all";
const isShown = (index) => storey === "all" || storey === index;
/** By the id of its group: a box, and the shapes to light up. */
const marks = { chosen: null, hovered: null };

function showStorey(wanted) {
  const button = floorButtons.find((it) => it.value === String(wanted));
  if (!button) return;
  storey = wanted === "all" ? wanted : Number(wanted);
  for (const it of floorButtons) it.setAttribute("aria-pressed", it === button);
  for (const group of all("[data-storey]")) {
    group.toggleAttribute("hidden", !isShown(Number(group.dataset.storey)));
  }
  // The other floors stay, faintly, to find one's way by.
  const others = floors.filter((_, index) => data.hasFloors && !isShown(index));
  byId("ghost").replaceChildren(...others.map(ghostOf));
  showNames();
  mark("chosen", marks.chosen);
  mark("hovered", null);
}

function ghostOf(floor) {
  const ghost = floor.querySelector(".rim").cloneNode();
  ghost.removeAttribute("stroke");
  return ghost;
}

function showNames() {
  for (const [text, [alone, stacked]] of names) {
    text.toggleAttribute("hidden", camera.unit > (storey === "all" ? stacked : alone));
  }
}

function mark(id, subject) {
  marks[id] = subject;
  const [area, doors, edge, box] = byId(id).children;
  const isLit = id === "hovered" && subject === marks.chosen;
  const shapes = (subject?.shapes ?? []).filter((shape) => !isLit && isShown(storeyOf(shape)));
  area.setAttribute("d", shapes.map((shape) => shape.getAttribute("d")).join(""));
  doors.setAttribute("d", (id === "chosen" && subject?.doors) || "");
  const outline = subject ? outlineOf(subject.box) : "";
  for (const path of [edge, box]) path.setAttribute("d", outline);
}

/** A box may be of any size, and a dashed line far out of sight is slow to draw. */
function outlineOf([west, south, , east, north]) {
  const [left, top, width, height] = data.frame;
  const reach = 16 * Math.max(width, height);
  const x = (it) => Math.min(Math.max(it, left - reach), left + reach);
  const y = (it) => Math.min(Math.max(-it, top - reach), top + reach);
  return `M${x(west)} ${y(south)}H${x(east)}V${y(north)}H${x(west)}z`;
}

/** What is under a point of the window: the position, with the ear's height if over a floor. */
function probe(point) {
  const [x, y] = camera.under(point);
  const shape = document.elementFromPoint(...point)?.closest("#plan [data-z]");
  const position = [x, -y, ...(shape ? [Number(shape.dataset.z)] : [])].map(Math.round);
  return { position, zone: data.zones[shape?.dataset.zone] };
}

function hover(point) {
  const { position, zone } = point ? probe(point) : { position: [] };
  const words = position.map((value, axis) => `${"xyz"[axis]} ${value}`);
  if (zone) words.push(`·  ${zone.name}  ·  ${zone.preset}, ${zone.material}`);
  else if (position.length === 3) words.push("·  no zone");
  byId("readout").textContent = words.join("  ");
  if ((zone ?? null) !== marks.hovered) mark("hovered", zone ?? null);
}

