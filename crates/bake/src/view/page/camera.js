// The scripts are joined into one module, in the order camera, map, details, controls.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const data = JSON.parse(byId("data").textContent);
const map = byId("map");

/** Which part of the drawing is in sight. As in the drawing, `y` is the map's negated. */
const camera = {
  x: 0,
  y: 0,
  /** Map units to a pixel. */
  unit: 1,
  /** Until it is moved, it keeps the whole map in sight whatever the window's size. */
  isFitted: true,

  unitToFit: (width, height) => Math.max(width / map.clientWidth, height / map.clientHeight),

  fit() {
    const [left, top, width, height] = data.frame;
    this.move(left + width / 2, top + height / 2, this.unitToFit(width, height));
    this.isFitted = true;
  },

  move(x, y, unit = this.unit) {
    Object.assign(this, { x, y, unit, isFitted: false });
    this.apply();
  },

  pan(right, down) {
    this.move(this.x + right * this.unit, this.y + down * this.unit);
  },

  /** What is under a point of the window stays there. */
  zoom(factor, point = this.middle()) {
    const furthest = 4 * this.unitToFit(...data.frame.slice(2));
    const unit = Math.min(Math.max(this.unit / factor, 0.1), Math.max(furthest, 1));
    const [x, y] = this.under(point);
    const kept = unit / this.unit;
    this.move(x + (this.x - x) * kept, y + (this.y - y) * kept, unit);
  },

  /** Brings a box to the middle, with enough round it to tell where it is. */
  show([west, south, , east, north]) {
    const unit = this.unitToFit(2 * (east - west) + 1024, 2 * (north - south) + 1024);
    if (unit >= this.unitToFit(...data.frame.slice(2))) this.fit();
    else this.move((west + east) / 2, -(south + north) / 2, unit);
  },

  middle() {
    const { left, top, width, height } = map.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  },

  under([x, y]) {
    const middle = this.middle();
    return [this.x + (x - middle[0]) * this.unit, this.y + (y - middle[1]) * this.unit];
  },

  apply() {
    const { x, y, unit } = this;
    const [width, height] = [map.clientWidth * unit, map.clientHeight * unit];
    for (const picture of [byId("plan"), byId("marks")]) {
      picture.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    }
    for (const it of all("pattern")) it.setAttribute("patternTransform", `scale(${unit})`);
    byId("marks").style.setProperty("--unit", unit);
    const length = 2 ** Math.ceil(Math.log2(80 * unit));
    byId("ruler").style.width = `${length / unit}px`;
    byId("ruler").textContent = `${length} units`;
    showNames();
  },
};

