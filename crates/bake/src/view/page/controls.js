// The pointer and the keyboard.

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => [event.clientX, event.clientY];
/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(event: Event, selector: string) => boolean} */
const isFrom = ({ target }, selector) => target instanceof Element && target.matches(selector);

/** @param {Point} point */
function chooseAt(point) {
  const { position, spot, index } = probe(point);
  const [left] = camera.middle();
  const wasFitted = camera.isFitted;
  if (spot) spot.choose();
  else if (index === undefined) choose(null);
  else subjects.choose(index, position);
  // The panel takes its room from the map, which should not slide from under the pointer.
  if (!wasFitted && !map.matches(":focus-visible")) camera.pan(camera.middle()[0] - left, 0);
}

/**
 * Where each pointer that is down was last seen. `travel` is how far they have gone.
 * @type {Map<number, Point>}
 */
const touches = new Map();
let travel = 0;

map.onpointerdown = (event) => {
  if (event.button !== 0 || isFrom(event, "button")) return;
  if (touches.size === 0) travel = 0;
  pointer = pointOf(event);
  touches.set(event.pointerId, pointOf(event));
  map.setPointerCapture(event.pointerId);
};

map.onpointermove = (event) => {
  const [from, to] = [touches.get(event.pointerId), pointOf(event)];
  pointer = to;
  if (!from) return showReadout();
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
map.onpointerleave = () => {
  pointer = null;
  showReadout();
};
map.onfocus = map.onblur = showReadout;

/** @param {WheelEvent} event */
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
for (const button of floorButtons) button.onclick = () => showStorey(keyOf(button));
for (const box of all("#layers input")) {
  const show = () => map.classList.toggle(`no-${keyOf(box)}`, !box.matches(":checked"));
  box.onchange = show;
  show();
}

for (const list of all(".list")) {
  enterAt(list);
  list.onkeydown = (event) => {
    const rows = all("button:not([hidden])", list);
    const at = rows.findIndex((row) => row === event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined || !rows[to]) return;
    event.preventDefault();
    enterAt(list, rows[to]);
    rows[to].focus();
  };
}

/**
 * Runs a key's action, if it has one, and says whether it did.
 * @param {KeyboardEvent} event
 * @param {Record<string, () => void>} actions
 */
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
  if (event.target === map && act(event, actions)) {
    pointer = null;
    showReadout();
  }
};

document.onkeydown = (event) => {
  if (act(event, { Escape: () => choose(null) })) return;
  if (isFrom(event, "textarea, [type=search]")) return;
  act(event, {
    "+": () => byId("closer").click(),
    "=": () => byId("closer").click(),
    "-": () => byId("further").click(),
    f: () => camera.fit(),
    a: () => showStorey("all"),
    PageUp: () => showStorey(storey === "all" ? 0 : storey + 1),
    PageDown: () => showStorey(storey === "all" ? floors.length - 1 : storey - 1),
  });
};

/** @param {Element} floor */
const zonesOn = (floor) => floor.querySelectorAll("[data-zone]").length;
const busiest = floors.reduce((a, b) => (zonesOn(b) > zonesOn(a) ? b : a));
showStorey(keyOf(floorButtons[0]) === "all" ? "all" : floors.indexOf(busiest));
camera.fit();
new ResizeObserver(() => (camera.isFitted ? camera.fit() : camera.apply())).observe(map);
