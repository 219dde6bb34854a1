// The zones' page: its lists, and the text that it offers for an override file.

/**
 * @typedef {Subject & {
 *   name: string, preset: string, material: string, priority: number, copyPriority: number,
 *   generated: boolean, box: Box, share: number | null, portals: number[], text: string,
 *   shapes: SVGPathElement[], rank: number, row: HTMLElement,
 * }} Zone
 * @typedef {Subject & Place & {
 *   zone: number | null, box: Box, places: Place[], text: string, row: HTMLElement,
 * }} Trouble
 */

const { zones, ranking, troubles } =
  /** @type {typeof given & { zones: Zone[], ranking: number[], troubles: Trouble[] }} */ (given);
const override = /** @type {HTMLTextAreaElement} */ (byId("override"));
const keep = /** @type {HTMLInputElement} */ (byId("keep"));
const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const axes = [0, 1, 2];
const PASTE = "Paste it into an override file, edit it, and bake with --merge.";
const KEPT = "# The zones inside it, unchanged";

for (const zone of zones) zone.shapes = [];
for (const shape of shapes) zones[Number(shape.dataset.zone)].shapes.push(shape);
ranking.forEach((index, rank) => (zones[index].rank = rank));

/** @param {Zone} zone */
function share({ share }) {
  if (share === null) return "";
  if (share === 0) return "no floor";
  return share < 0.1 ? "<0.1%" : `${share.toFixed(1)}%`;
}

/**
 * @param {Zone} zone
 * @param {(Node | string)[]} children
 */
const zoneButton = (zone, ...children) => leadsTo(element("button", ...children), zone, () => goToZone(zone));

/** @param {Zone[]} some */
const links = (some) => [...new Set(some)].map((zone) => zoneButton(zone, zone.name));

for (const zone of [...zones].sort((a, b) => Number(b.share) - Number(a.share))) {
  const key = all("#legend li").find((it) => it.childNodes[1].textContent?.trim() === zone.preset);
  const notes = [zone.generated ? zone.material : zone.preset, share(zone)];
  const cells = [element("span", zone.name), ...notes.flatMap((note) => [" ", element("small", note)])];
  zone.row = zoneButton(zone, key?.childNodes[0].cloneNode(true) ?? "", ...cells);
  byId("zones").append(zone.row);
}

all("#troubles button").forEach((row, index) => {
  const trouble = troubles[index];
  trouble.row = leadsTo(row, trouble, () => {
    chooseTrouble(trouble);
    showStorey(trouble.storey);
    camera.show(trouble.box);
  });
});

/** @param {Zone} zone */
function goToZone(zone) {
  const storeys = zone.shapes.map(storeyOf);
  chooseZone(zone);
  // A zone that is on several floors is best seen with all of them.
  const isInSight = storey === "all" ? new Set(storeys).size > 1 : storeys.includes(storey);
  if (!isInSight) showStorey(storeys[storeys.length >> 1]);
  camera.show(zone.box);
}

/** @param {Trouble} trouble */
function chooseTrouble(trouble) {
  const [part, , found] = [...trouble.row.children].map((it) => it.textContent);
  const facts = {
    Found: [found],
    Share: [`${part} of the places tried`],
    Zone: links(trouble.zone === null ? [] : [zones[trouble.zone]]),
  };
  const mend = `This puts every place of the spot right, and makes no other wrong. ${PASTE}`;
  const none = "No few boxes would put this spot right without making other places wrong.";
  choose(trouble, `Trouble at ${trouble.position.join(" ")}`, facts, trouble.text ? mend : none);
  offer(trouble, []);
}

/**
 * @param {Zone} zone
 * @param {number[]} position
 */
function chooseZone(zone, position = []) {
  /** @param {Zone} zone */
  const holds = ({ box }) => axes.every((it) => box[it] <= position[it] && position[it] <= box[it + 3]);
  const losers = ranking.slice(zone.rank + 1).map((index) => zones[index]).filter(holds);
  const [X, Y, Z] = axes.map((axis) => [`${zone.box[axis]} to ${zone.box[axis + 3]}`]);
  const facts = {
    Sound: [`${zone.preset}, ${zone.material}`],
    Priority: [`${zone.priority}, ${zone.generated ? "generated" : "authored"}`],
    ...{ X, Y, Z },
    Floor: plan.hasFloors ? [share(zone)] : [],
    "Portals to": links(zone.portals.map((index) => zones[index])),
    "Clicked at": position.length === 3 ? [ownPosition(position).join(" ")] : [],
    "Wins over": links(losers),
  };
  const authored = "It is authored, so edit it in its own file. This copy has no portals.";
  choose(zone, zone.name, facts, zone.generated ? PASTE : authored);
  offer(zone, nestedIn(zone));
}

/**
 * A copy of a zone wins all over its box, even where other generated zones now do. These are the
 * copies of those, each cut down to that box, which leave them as they are. Each yields to a copy of
 * its zone that is pasted for its own sake.
 * @param {Zone} outer
 */
function nestedIn(outer) {
  const above = ranking.slice(0, outer.generated ? outer.rank : 0).map((it) => zones[it]);
  return above.filter((zone) => zone.generated).reverse().flatMap((zone) => {
    const min = axes.map((it) => Math.max(zone.box[it], outer.box[it]));
    const max = axes.map((it) => Math.min(zone.box[it + 3], outer.box[it + 3]));
    if (axes.some((it) => min[it] >= max[it])) return [];
    return zone.text
      .replace(/^zone .*$/m, () => `zone "${`${zone.name} in ${outer.name}`.replace(/[^\w -]/g, "?").slice(0, 63)}" {`)
      .replace(/bounds .*$/m, `bounds ${min.join(" ")}  ${max.join(" ")}`)
      .replace(`priority ${zone.copyPriority}\n`, `priority ${zone.copyPriority - 1}\n`);
  });
}

/**
 * What the designer has made of each text: its own zones, and the unchanged ones inside it.
 * @type {Map<Subject, { own: string, kept: string }>}
 */
const drafts = new Map();
let draft = { own: "", kept: "" };

/**
 * @param {Zone | Trouble} subject
 * @param {string[]} nested
 */
function offer(subject, nested) {
  saveDraft();
  const kept = nested.length > 0 ? [KEPT, ...nested].join("\n") : "";
  draft = drafts.get(subject) ?? { own: subject.text, kept };
  drafts.set(subject, draft);
  const which = nested.length === 1 ? "the zone that wins" : `the ${nested.length} zones that win`;
  byId("nested").hidden = nested.length === 0;
  all("#nested span")[0].textContent = `Keep ${which} inside its box`;
  override.hidden = byId("copy").hidden = !subject.text;
  showDraft();
}

function saveDraft() {
  const at = override.value.indexOf(`\n${KEPT}`);
  draft.own = at < 0 ? override.value : override.value.slice(0, at);
  if (at >= 0) draft.kept = override.value.slice(at + 1);
}

function showDraft() {
  override.value = keep.checked && draft.kept ? `${draft.own}\n${draft.kept}` : draft.own;
  override.scrollTop = 0;
  byId("copy").textContent = "Copy";
}

keep.onchange = () => {
  saveDraft();
  showDraft();
};

byId("copy").onclick = async () => {
  override.select();
  try {
    await navigator.clipboard.writeText(override.value);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Selected: press Ctrl+C";
  }
};

filter.oninput = () => {
  const words = filter.value.toLowerCase().split(" ");
  for (const { name, preset, material, row } of zones) {
    const text = `${name} ${preset} ${material}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  byId("no-match").hidden = zones.some((zone) => !zone.row.hidden);
  enterAt(byId("zones"));
};

/** @type {Subjects} */
const subjects = {
  spots: troubles.flatMap((trouble) => {
    const spot = { layer: "wrong", name: "wrong place", subject: trouble };
    return trouble.places.map((place) => ({ ...place, ...spot, choose: () => chooseTrouble(trouble) }));
  }),
  at: (index) => zones[index],
  describe(index) {
    const zone = index === undefined ? null : zones[index];
    return zone ? `${zone.name}  ·  ${zone.preset}, ${zone.material}` : "no zone";
  },
  choose: (index, position) => chooseZone(zones[index], position),
};

