// What a handle is, apart from what it edits.

/** CSS pixels, to the right and down. */
export interface Pixel {
  x: number;
  y: number;
}

/** New values by JSON Pointer. `undefined` removes a field. */
export type Edits = Record<string, unknown>;

/** How far a handle has been moved since it was taken: by the pointer, or by presses of the arrow keys. */
export interface Motion {
  pixels: Pixel;
  steps?: { right: number; up: number };
  snaps: boolean;
}

export interface Change {
  edits: Edits;
  readout: string;
}

export interface Handle {
  /** Unique, and the same from frame to frame. */
  key: string;
  label: string;
  /** Its CSS classes. */
  look: string;
  at: Pixel;
  /** SVG path data about `at`: the knob, lines that go with it, and where else it can be taken. */
  knob: string;
  wire?: string;
  area?: string;
  /** The pointer of the part that it stands for, which is selected when it is taken. */
  selects?: string;
  /** A press alone makes its change, which is a new part. */
  inserts?: boolean;
  /** Water time stands still while it is moved, so that what it sits on stays under the pointer. */
  holdsTime?: boolean;
  begin(press: Pixel): (motion: Motion) => Change;
  /** Runs after a move that was not cancelled, and may add to it. */
  settle?(): Promise<Edits>;
  /** Throws, with the reason, if the part must stay. */
  remove?(): Edits;
}

export interface Drawing {
  /** SVG path data by CSS class. */
  lines?: Record<string, string>;
  handles: Handle[];
}
