// The pointer and the keyboard.
const pointOf = (event) => [event.clientX, event.clientY];

function chooseAt(point) {
  const { position, zone } = probe(point);
  const [left] = camera.middle();
  const wasFitted = camera.isFitted;
  if (zone) chooseZone(zone, position);
  else choose(null);
  // The panel takes its room from the map, which should not slide from under the pointer.
  if (!wasFitted && !map.matches(":focus-visible")) camera.pan(camera.middle()[0] - left, 0);
}

/** Where each pointer that is down was last seen, and how far they have gone. */
const touches = new Map();
let travel = 0;

map.onpointerdown = (event) => {
  if (event.button !== 0 || event.target.closest("button")) return;
  if (touches.size === 0) travel = 0;
  touches.set(event.pointerId, pointOf(event));
  map.setPointerCapture(event.pointerId);
};

map.onpointermove = (event) => {
  const [from, to] = [touches.get(event.pointerId), pointOf(event)];
  if (!from) return hover(to);
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  // A hand that clicks shakes a little.
  if (travel + distance(from, to) < 4) return;
  travel += distance(from, to);
  const other = [...touches.values()].find((point) => point !== from);
  if (other) camera.zoom(distance(to, other) / distance(from, other) || 1, other);
  else camera.pan(from[0] - to[0], from[1] - to[1]);
  touches.set(event.pointerId, to);
};

map.onpointerup = (event) => {
  if (touches.delete(event.pointerId) && travel === 0) chooseAt(pointOf(event));
};
map.onpointercancel = (event) => touches.delete(event.pointerId);
map.onpointerleave = () => hover(null);

function zoomByWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  camera.zoom(Math.exp(-pixels / 400), pointOf(event));
}
map.addEventListener("wheel", zoomByWheel, { passive: false });

byId("closer").onclick = () => camera.zoom(1.5);
byId("further").onclick = () => camera.zoom(1 / 1.5);
byId("fit").onclick = () => camera.fit();
byId("close").onclick = () => choose(null);
byId("keep").onchange = showOverride;
byId("copy").onclick = copyOverride;
for (const button of floorButtons) button.onclick = () => showStorey(button.value);
for (const box of all("#layers input")) {
  box.onchange = () => map.classList.toggle(`no-${box.value}`, !box.checked);
  box.onchange();
}

byId("filter").oninput = () => {
  const words = byId("filter").value.toLowerCase().split(" ");
  for (const { name, preset, material, row } of data.zones) {
    const text = `${name} ${preset} ${material}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  enterAt(byId("zones"));
};

/** A list is one stop for the tab key, and the arrows move within it. */
function enterAt(list, row = list.querySelector("button:not([hidden])")) {
  for (const it of list.children) it.tabIndex = it === row ? 0 : -1;
}

for (const list of all(".list")) {
  enterAt(list);
  list.onkeydown = (event) => {
    const rows = all("button:not([hidden])", list);
    const at = rows.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key];
    if (!rows[to]) return;
    event.preventDefault();
    enterAt(list, rows[to]);
    rows[to].focus();
  };
}

/** Runs a key's action, if it has one, and says whether it did. */
function act(event, actions) {
  const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return false;
  event.preventDefault();
  action();
  return true;
}

map.onkeydown = (event) => {
  const step = event.shiftKey ? 8 : 48;
  const actions = {
    ArrowLeft: () => camera.pan(-step, 0),
    ArrowRight: () => camera.pan(step, 0),
    ArrowUp: () => camera.pan(0, -step),
    ArrowDown: () => camera.pan(0, step),
    Enter: () => chooseAt(camera.middle()),
  };
  if (event.target === map && act(event, actions)) hover(camera.middle());
};

document.onkeydown = (event) => {
  if (act(event, { Escape: () => choose(null) })) return;
  if (event.target.matches("textarea, [type=search]")) return;
  act(event, {
    "+": byId("closer").onclick,
    "=": byId("closer").onclick,
    "-": byId("further").onclick,
    f: byId("fit").onclick,
    a: () => showStorey("all"),
    PageUp: () => showStorey(storey === "all" ? 0 : storey + 1),
    PageDown: () => showStorey(storey === "all" ? floors.length - 1 : storey - 1),
  });
};

const zonesOn = (floor) => floor.querySelectorAll("[data-zone]").length;
const busiest = floors.reduce((a, b) => (zonesOn(b) > zonesOn(a) ? b : a));
showStorey(floorButtons[0].value === "all" ? "all" : busiest.dataset.storey);
camera.fit();
new ResizeObserver(() => (camera.isFitted ? camera.fit() : camera.apply())).observe(map);
