/** Which part of the drawing is in sight. As in the drawing, `y` is the map's negated. */
const camera = {
  x: 0,
  y: 0,
  /** Map units to a pixel. */
  unit: 1,
  /** Until it is moved, it keeps the whole map in sight whatever the window's size. */
  isFitted: true,

  /** @type {(width: number, height: number) => number} */
  unitToFit: (width, height) => Math.max(width / map.clientWidth, height / map.clientHeight),

  fit() {
    const [left, top, width, height] = plan.frame;
    this.move(left + width / 2, top + height / 2, this.unitToFit(width, height));
    this.isFitted = true;
  },

  /** @type {(x: number, y: number, unit: number) => void} */
  move(x, y, unit) {
    Object.assign(this, { x, y, unit, isFitted: false });
    this.apply();
  },

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    this.move(this.x + right * this.unit, this.y + down * this.unit, this.unit);
  },

  /**
   * What is under a point of the window stays there.
   * @param {number} factor
   * @param {Point} [point]
   */
  zoom(factor, point) {
    const furthest = 4 * this.unitToFit(plan.frame[2], plan.frame[3]);
    const unit = Math.min(Math.max(this.unit / factor, 0.1), Math.max(furthest, 1));
    const [x, y] = this.under(point ?? this.middle());
    const kept = unit / this.unit;
    this.move(x + (this.x - x) * kept, y + (this.y - y) * kept, unit);
  },

  /**
   * Brings a box to the middle, with enough round it to tell where it is.
   * @param {Box} box
   */
  show([west, south, , east, north]) {
    const unit = this.unitToFit(2 * (east - west) + 1024, 2 * (north - south) + 1024);
    if (unit >= this.unitToFit(plan.frame[2], plan.frame[3])) this.fit();
    else this.move((west + east) / 2, -(south + north) / 2, unit);
  },

  /** @returns {Point} */
  middle() {
    const { left, top, width, height } = map.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  },

  /** @type {(point: Point) => Point} */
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
    byId("marks").style.setProperty("--unit", String(unit));
    const pixel = unit * plan.toOwn[0][0];
    const length = 2 ** Math.ceil(Math.log2(80 * pixel));
    byId("ruler").style.width = `${length / pixel}px`;
    byId("ruler").textContent = `${length} ${plan.unit}`;
    showNames();
    showReadout();
  },
};

