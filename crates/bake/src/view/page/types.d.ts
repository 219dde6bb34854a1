// What the scripts share. `.ci/run page` checks their types.

/** In the drawing's coordinates, or in the window's. */
type Point = [number, number];
/** West, south, bottom, east, north and top. */
type Box = [number, number, number, number, number, number];

/** What `Page::write` gives every page. */
interface PlanData {
  /** Left, top, width and height. */
  frame: [number, number, number, number];
  hasFloors: boolean;
  /** Three rows, which take a position to the coordinates of the level's own file. */
  toOwn: number[][];
  decimals: number;
  unit: string;
}

/** What can be marked on the map, and chosen. */
interface Subject {
  box?: Box;
  shapes?: SVGPathElement[];
  /** Path data. */
  doors?: string;
  /** Path data, for each storey. */
  dots?: string[];
  /** Its button in a list. */
  row?: HTMLElement;
}

interface Place {
  position: number[];
  storey: number;
}

/** A ringed dot, which a click chooses while its layer is shown. */
interface Spot extends Place {
  layer: string;
  name: string;
  subject: Subject;
  choose(): void;
}

/** What each page's own script defines as `subjects`. An index is a shape's `data-zone`. */
interface Subjects {
  spots: Spot[];
  at(index: number): Subject;
  /** For the readout, of the floor under the pointer. */
  describe(index: number | undefined): string;
  choose(index: number, position: number[]): void;
}
