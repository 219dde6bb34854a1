// A level's page: it colours each probe's patch of floor by the measure that is chosen.

/**
 * @typedef {Subject & {
 *   position: number[], decay: number[] | null, wetness: number, unknown: number, shapes: SVGPathElement[],
 * }} Probe
 * @typedef {Subject & Place & { levels: number[] }} Source
 * @typedef {Subject & Place & { box: Box }} Leak
 * @typedef {Subject & { name: string }} Unknown
 * @typedef {{ meaning: () => string, of: (index: number) => number | undefined, ticks: number[], unit: string }} Measure
 */

const { probes, sources, leaks, unknown } =
  /** @type {typeof given & { probes: Probe[], sources: Source[], leaks: Leak[], unknown: Unknown[] }} */ (given);

for (const probe of probes) probe.shapes = [];
for (const shape of shapes) probes[Number(shape.dataset.zone)].shapes.push(shape);

// Patches are many, and their borders mean nothing.
for (const group of all(".shapes")) group.style.strokeOpacity = "0";

let source = sources[0];
/** @param {{ position: number[] }} place */
const where = ({ position }) => ownPosition(position).join(" ");

/**
 * The ticks of each are evenly spaced on the scale.
 * @type {Record<string, Measure>}
 */
const MEASURES = {
  decay: {
    meaning: () => "RT60 at 1 kHz, of a sound that is made where the listener stands. Grey has no reverb.",
    of: (index) => probes[index].decay?.[1],
    ticks: [0.2, 0.4, 0.8, 1.6, 3.2, 6.4],
    unit: " s",
  },
  wetness: {
    meaning: () => "Reflected sound at 1 kHz, against the direct sound of a source that is 1 m away.",
    of: (index) => probes[index].wetness,
    ticks: [-18, -12, -6, 0, 6, 12],
    unit: " dB",
  },
  loudness: {
    meaning: () =>
      `The source at ${where(source)}, at 1 kHz, against its direct sound from 1 m. ` +
      "Click another source's dot, or add one with --source.",
    of: (index) => source.levels[index],
    ticks: [-75, -60, -45, -30, -15, 0],
    unit: " dB",
  },
  unknown: {
    meaning: () => "The share of the walls round each place that have no known material.",
    of: (index) => probes[index].unknown,
    ticks: [0, 20, 40, 60, 80, 100],
    unit: "%",
  },
};
let measure = MEASURES.decay;

/** One for each tick, from viridis. Its lightness rises evenly, whatever the reader's colour vision. */
const COLOURS = ["#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725"];

/** @param {number | undefined} value */
function colourOf(value) {
  if (value === undefined) return "#59616e";
  const { ticks } = measure;
  const step = Math.max(ticks.slice(0, -1).findLastIndex((tick) => tick <= value), 0);
  const part = Math.min(Math.max((value - ticks[step]) / (ticks[step + 1] - ticks[step]), 0), 1);
  return `color-mix(in srgb, ${COLOURS[step]}, ${COLOURS[step + 1]} ${Math.round(100 * part)}%)`;
}

/** @param {string} key */
function colourBy(key) {
  measure = MEASURES[key];
  for (const it of all("#measures button")) it.ariaPressed = String(keyOf(it) === key);
  probes.forEach((probe, index) => {
    const colour = colourOf(measure.of(index));
    for (const shape of probe.shapes) shape.style.fill = colour;
  });
  const ticks = measure.ticks.map((tick) => element("span", `${tick}${measure.unit}`));
  byId("scale").style.setProperty("--colours", COLOURS.join());
  byId("scale").replaceChildren(...ticks);
  byId("meaning").textContent = measure.meaning();
}

for (const it of all("#measures button")) it.onclick = () => colourBy(keyOf(it));
colourBy("decay");

/** @param {number} index */
function chooseProbe(index) {
  const probe = probes[index];
  const facts = {
    "Decay time": [probe.decay ? `${probe.decay.join(", ")} s at 250 Hz, 1 kHz and 4 kHz` : "no reverb"],
    Wetness: [`${probe.wetness} dB`],
    Loudness: [`${source.levels[index]} dB, of the source at ${where(source)}`],
    Unknown: [`${probe.unknown}% of the walls round it`],
  };
  const command = `roomtone level measure LEVEL ${where(probe)} --source ${where(source)}`;
  choose(probe, `At ${where(probe)}`, facts, `For its paths and its impulse response: ${command}`);
}

/** @param {Source} chosen */
function chooseSource(chosen) {
  source = chosen;
  colourBy("loudness");
  const [x, y] = chosen.position;
  chosen.box = [x - 24, y - 24, 0, x + 24, y + 24, 0];
  choose(chosen, `Source at ${where(chosen)}`, {}, "The floors show how loud it is there.");
}

/** @param {Leak} leak */
function chooseLeak(leak) {
  const share = `Up to ${leak.row?.firstChild?.textContent} of the rays from a place in the room`;
  const advice =
    "Sound leaves a room here, and meets nothing. If this is no window or doorway, close the gap. " +
    "A face with the material `sky` marks an opening as meant.";
  choose(leak, `Leak at ${where(leak)}`, { Escaping: [share] }, advice);
}

all("#leaks button").forEach((row, index) => {
  const leak = leaks[index];
  leak.row = leadsTo(row, leak, () => {
    chooseLeak(leak);
    showStorey(leak.storey);
    camera.show(leak.box);
  });
});

all("#unknown button").forEach((row, index) => {
  const surface = unknown[index];
  const facts = { Heard: [`${row.firstChild?.textContent} of the rays' first hits, which the dots mark`] };
  const advice = "It is taken for stone. `roomtone level materials` writes a file in which to name it.";
  surface.row = leadsTo(row, surface, () => choose(surface, surface.name, facts, advice));
});

/** @type {Subjects} */
const subjects = {
  spots: [
    ...leaks.map((it) => ({ ...it, layer: "leaks", name: "leak", subject: it, choose: () => chooseLeak(it) })),
    ...sources.map((it) => ({ ...it, layer: "sources", name: "source", subject: it, choose: () => chooseSource(it) })),
  ],
  at: (index) => probes[index],
  describe(index) {
    const value = index === undefined ? undefined : measure.of(index);
    return value === undefined ? "no reverb" : `${value}${measure.unit}`;
  },
  choose: chooseProbe,
};

