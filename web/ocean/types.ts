import type { HeightmapTerrain, Scene } from '../generated/scene.d.ts';
import type { GpuStats, Touch, Vector } from '../generated/spindrift.js';
import type { OceanError } from './errors.ts';

export type { Disturbance } from '../generated/scene.d.ts';
export type {
  MeshDescription,
  ObjectState,
  Picked,
  Selected,
  TerrainSample,
  Touch,
  Vector,
  WaterSample,
} from '../generated/spindrift.js';

export type GroundPoint = readonly [x: number, z: number];

/** A scene, its JSON text, or a preset's name. */
export type SceneSource = Scene | string;

export type QualityLevel = 'low' | 'medium' | 'high' | 'ultra';
export type Quality = QualityLevel | 'auto';

/** `true` leaves wheel and swipe to the page until the reader engages; `'greedy'` is for a canvas that is the page. */
export type Controls = boolean | 'greedy';

export interface SceneOptions {
  /** What the relative addresses of assets start from. The default is the page's address. */
  baseUrl?: string | URL;
}

export interface OceanOptions extends SceneOptions {
  scene?: SceneSource;
  quality?: Quality;
  paused?: boolean;
  controls?: Controls;
  /** Hears what `progress` events tell, also before the ocean exists. */
  onProgress?: (progress: Progress) => void;
  /** Does what `cancel` does, before the ocean exists. */
  signal?: AbortSignal;
}

/** How far a long task is. Its last report has `done` at 1, or `cancelled`. */
export interface Progress {
  task: 'flow' | 'import';
  /** The river that is being baked, or the file that is being read. */
  id: string;
  /** From 0 to 1. */
  done: number;
  cancelled?: true;
}

export interface Camera {
  position: Vector;
  target: Vector;
  /** Vertical, in degrees. */
  fov: number;
}

export interface Helm {
  /** From -1, full astern, to 1, full ahead. */
  throttle: number;
  /** From -1, hard to port, to 1, hard to starboard. */
  rudder: number;
  /** From 0, hauled hard in, to 1, eased right out. Without it, the sails are trimmed as the scene has them. */
  sheet?: number | undefined;
}

/** How to read a mesh. What is left out is guessed. */
export type MeshUnits = 'm' | 'cm' | 'mm' | 'in' | 'ft';
export type MeshAxis = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';

/** What is left out is guessed, but for `bow` and `length`. */
export interface MeshOptions {
  units?: MeshUnits;
  up?: MeshAxis;
  /** The file's axis that is turned toward -Z. `auto` finds it, if the mesh looks like a boat. */
  bow?: MeshAxis | 'auto';
  /** Adds the other side of a half hull. */
  mirror?: boolean;
  /** Of its longest side, in metres. It overrules the units. */
  length?: number;
}

export type SpectrumUnit = 'Hz' | 's' | 'rad/s';

/** Which column of a typed spectrum is which, counting from 0. */
export interface SpectrumLayout {
  axis: number;
  axisUnit: SpectrumUnit;
  density: number;
  densityPer: SpectrumUnit;
  direction?: number | null;
  spread?: number | null;
}

export interface SpectrumOptions {
  /** Takes the record that is nearest to this time, in place of the newest. */
  record?: string | number | Date;
  /** One of the file's `stations`, in place of the first. */
  station?: string;
  layout?: SpectrumLayout;
}

export interface BuoyRecord {
  /** UTC, as in `2024-03-01T00:50Z`. */
  time: string;
  /** Hs and Tp. */
  height: number;
  period: number;
  /** The mean bearing that the waves come from, if the file has one. */
  direction?: number;
}

export interface SpectrumDetails {
  /** Of a series: the time of the record that was taken, and all that could be, oldest first. */
  record?: string;
  records?: BuoyRecord[];
  /** The station that was read, if the file names it, and all of them if it has several. */
  station?: string;
  stations?: string[];
  /** Of a typed spectrum: how it was read, and the title of each column. */
  layout?: SpectrumLayout;
  titles?: string[];
}

export interface RenderOptions {
  /** Whether to draw a clean picture that owes nothing to the frames before it, at several times the cost. */
  still?: boolean;
}

/** In pixels. A side that is left out keeps the canvas's proportions. */
export interface ScreenshotOptions {
  width?: number;
  height?: number;
  /** The default is the ocean's present one. */
  quality?: QualityLevel;
}

/** For a heightmap, the fields of its terrain. */
export type ImportOptions = MeshOptions & SpectrumOptions & Omit<HeightmapTerrain, 'type' | 'asset' | 'reading'>;

export interface ImportResult extends SpectrumDetails {
  kind: 'scene' | 'spectrum' | 'mesh' | 'heightmap' | 'environment';
  /** The water body or object that the file went into. */
  id?: string;
  notes: string[];
  /** Of a mesh whose units are in doubt: the next likeliest. */
  otherUnits?: MeshUnits;
  /** Of a heightmap: the corners of the land. */
  bounds?: [least: Vector, greatest: Vector];
  /** Of a heightmap: a level that would give the land a shore. The import does not apply it. */
  waterLevel?: number;
  /** Of a heightmap: metres between the file's columns. */
  cell?: number;
  /** Of a heightmap: metres in the unit that its heights were read in. Levels of grey have none. */
  heightUnit?: number;
}

export interface Stats extends GpuStats {
  frameMs: number;
}

export interface RestoreOptions {
  /** Starts over, as `setScene` does. Otherwise it is a live edit. */
  restart?: boolean;
  /** A JSON Pointer that holds all that differs, for the `change` event. The default is the whole scene. */
  path?: string;
}

export interface OceanEvents {
  /** The scene was edited at `path`, a JSON Pointer that is empty for the whole scene. */
  change: CustomEvent<{ path: string; restored?: true }>;
  surfacetouchbegin: CustomEvent<Touch>;
  surfacetouching: CustomEvent<Touch>;
  surfacetouchend: CustomEvent<Touch>;
  progress: CustomEvent<Progress>;
  /** A frame has been sent to the GPU. */
  frame: Event;
  /** Time has jumped, by `seek` or `restart`. */
  seek: Event;
  /** Water time has run on: for a frame, or by up to half a second of a `step`. */
  advance: Event;
  play: Event;
  pause: Event;
  /** The device was lost, and the ocean carries on with a new one. */
  recover: Event;
  /** A failure that no call could report. */
  error: CustomEvent<OceanError>;
}
