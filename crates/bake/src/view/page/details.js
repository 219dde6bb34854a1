// The lists, and the panel that tells of what is chosen. Names are only ever set as text.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Makes a button mark something while it is pointed at. */
function pointsAt(button, subject) {
  button.onpointerenter = button.onfocus = () => mark("hovered", subject);
  button.onpointerleave = button.onblur = () => mark("hovered", null);
  return button;
}

function share(zone) {
  if (zone.share === 0) return "no floor";
  return zone.share < 0.1 ? "<0.1%" : `${zone.share.toFixed(1)}%`;
}

const swatches = new Map(all("#legend li").map((it) => [it.childNodes[1].data, it.firstChild]));

function zoneButton(zone, ...children) {
  const button = pointsAt(element("button", ...children), zone);
  button.onclick = () => goToZone(zone);
  return button;
}

for (const zone of [...data.zones].sort((a, b) => b.share - a.share)) {
  const swatch = swatches.get(zone.preset).cloneNode(true);
  const notes = [zone.generated ? zone.material : zone.preset, data.hasFloors ? share(zone) : ""];
  const cells = [element("span", zone.name), ...notes.map((note) => element("small", note))];
  zone.row = zoneButton(zone, swatch, ...cells);
  byId("zones").append(zone.row);
}

all("#troubles button").forEach((row, index) => {
  const trouble = Object.assign(data.troubles[index], { row });
  trouble.box = trouble.box.map((value, side) => value + (side < 3 ? -64 : 64));
  pointsAt(row, trouble).onclick = () => goToTrouble(trouble);
});

function goToZone(zone) {
  const storeys = zone.shapes.map(storeyOf);
  chooseZone(zone);
  // A zone that is on several floors is best seen with all of them.
  const isWhole = storey === "all" && new Set(storeys).size > 1;
  if (!isWhole && !storeys.includes(storey)) showStorey(storeys[storeys.length >> 1]);
  camera.show(zone.box);
}

function goToTrouble(trouble) {
  const zone = data.zones[trouble.zone];
  choose(trouble, `Trouble at ${trouble.position.join(" ")}`, {
    Found: [trouble.row.lastChild.textContent],
    Share: [`${trouble.row.firstChild.textContent} of the places tried`],
    Zone: links(zone ? [zone] : []),
  });
  byId("advice").textContent = `A box round the spot, with the preset that would suit. ${PASTE}`;
  showStorey(trouble.storey);
  camera.show(trouble.box);
}

const PASTE = "Paste it into an override file, edit it, and bake with --merge.";
const links = (zones) => [...new Set(zones)].map((zone) => zoneButton(zone, zone.name));
const axes = [0, 1, 2];

function chooseZone(zone, position = []) {
  const holds = ({ box }) =>
    axes.every((it) => box[it] <= position[it] && position[it] <= box[it + 3]);
  const losers = data.ranking.slice(zone.rank + 1).map((index) => data.zones[index]).filter(holds);
  const extent = (axis) => [`${zone.box[axis]} to ${zone.box[axis + 3]}`];
  choose(zone, zone.name, {
    Sound: [`${zone.preset}, ${zone.material}`],
    Priority: [`${zone.priority}, ${zone.generated ? "generated" : "authored"}`],
    X: extent(0),
    Y: extent(1),
    Z: extent(2),
    Floor: data.hasFloors ? [share(zone)] : [],
    "Portals to": links(zone.portals.map((index) => data.zones[index])),
    "Clicked at": position.length === 3 ? [position.join(" ")] : [],
    "Wins over": links(losers),
  });
  const authored = "It is authored, so edit it in its own file. This copy has no portals.";
  byId("advice").textContent = zone.generated ? PASTE : authored;
}

/** Marks a zone or a trouble spot, or nothing, and fills the panel. Empty facts are left out. */
function choose(subject, title = "", facts = {}) {
  marks.chosen?.row.removeAttribute("aria-current");
  mark("chosen", subject);
  mark("hovered", null);
  const storeys = (subject?.shapes ?? []).map(storeyOf).map(String);
  for (const it of floorButtons) it.classList.toggle("has-chosen", storeys.includes(it.value));
  const hadFocus = byId("details").contains(document.activeElement);
  byId("details").hidden = !subject;
  if (hadFocus) (subject ? byId("close") : map).focus();
  if (!subject) return;
  subject.row.setAttribute("aria-current", true);
  if (matchMedia("(width > 1000px)").matches) subject.row.scrollIntoView({ block: "nearest" });
  byId("name").textContent = title;
  const rows = Object.entries(facts).filter(([, parts]) => parts.length > 0);
  const cells = rows.flatMap(([term, parts]) => [element("dt", term), element("dd", ...parts)]);
  byId("facts").replaceChildren(...cells);
  showOverride();
}

/**
 * A copy of a zone wins all over its box, even where other generated zones now do. These are the
 * copies of those, each cut down to that box, which leave them as they are.
 */
function nestedIn(outer) {
  const above = data.ranking.slice(0, outer.generated ? outer.rank : 0).map((it) => data.zones[it]);
  return above.filter((zone) => zone.generated).reverse().flatMap((zone) => {
    const min = axes.map((it) => Math.max(zone.box[it], outer.box[it]));
    const max = axes.map((it) => Math.min(zone.box[it + 3], outer.box[it + 3]));
    if (axes.some((it) => min[it] >= max[it])) return [];
    const [heading, , ...rest] = zone.text.split("\n");
    return [[heading, `  bounds ${min.join(" ")}  ${max.join(" ")}`, ...rest].join("\n")];
  });
}

function showOverride() {
  const nested = nestedIn(marks.chosen);
  const zones = nested.length === 1 ? "the zone that wins" : `the ${nested.length} zones that win`;
  byId("nested").hidden = nested.length === 0;
  byId("nested").lastChild.textContent = `Keep ${zones} inside its box`;
  const kept = byId("keep").checked && nested.length > 0;
  const rest = kept ? ["# The zones inside it, unchanged", ...nested] : [];
  byId("override").value = [marks.chosen.text, ...rest].join("\n");
  byId("override").scrollTop = 0;
  byId("copy").textContent = "Copy";
}

async function copyOverride() {
  byId("override").select();
  try {
    await navigator.clipboard.writeText(byId("override").value);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Selected: press Ctrl+C";
  }
}

