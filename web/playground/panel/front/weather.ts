// Reads any sea as one wind and one swell, and writes them back without disturbing its other fields.
import { SEA_FIELD_DEFAULTS, SPECTRAL_WAVES_DEFAULTS, WATER_DEFAULTS } from '../../../generated/defaults.ts';
import type { Scene, SeaField } from '../../../generated/scene.d.ts';
import { forceOfHeight, forceOfWind, heightAtForce, impliedSea, windAtForce } from '../../../generated/spindrift.js';

export const MIN_SWELL_PERIOD = 6;
const NEW_SWELL = { height: 1, period: 11, spread: 12 };

export type Edit = [pointer: string, value: unknown];
/** Those numbers of the field at a pointer that have keyframes, as they are now. */
type KeyedIn = (pointer: string) => SeaField;

export const speedAt = (force: number) => Number(windAtForce(force).toFixed(1));

const isMeasured = (field: SeaField) => Boolean(field.frequencies);
const isSwell = (field: SeaField) => (field.period ?? 0) >= MIN_SWELL_PERIOD && field.wind == null;
const hasWindSpeed = (field: SeaField) => (field.windSpeed ?? field.fetch) != null;
const hasHeight = (field: SeaField) => (field.height ?? field.period) != null;

function forceOf(field: SeaField): number {
  const implied = impliedSea();
  if (hasWindSpeed(field)) return forceOfWind(field.windSpeed ?? implied.windSpeed);
  return hasHeight(field) ? forceOfHeight(field.height ?? implied.height) : (field.beaufort ?? implied.beaufort);
}

export class Weather {
  readonly #keyedIn: KeyedIn;
  readonly #pointer: string;
  readonly #fields: SeaField[];
  readonly #wind: SeaField | undefined;
  readonly #swell: SeaField | undefined;

  private constructor(pointer: string, own: SeaField[], keyedIn: KeyedIn) {
    const fields = own.map((field, index) => ({ ...field, ...keyedIn(`${pointer}/${index}`) }));
    this.#keyedIn = keyedIn;
    this.#pointer = pointer;
    this.#fields = fields;
    this.#swell = fields.find(isSwell);
    this.#wind = fields.find((field) => !isSwell(field) && !isMeasured(field));
  }

  /** That of the first ocean whose waves follow a sea state, or else of the first such body. */
  static of({ water = [] }: Scene, keyedIn: KeyedIn = () => ({})): Weather | undefined {
    const bodies = water.filter(({ type, waves }) =>
      waves ? ['spectral', 'fft'].includes(waves.system ?? SPECTRAL_WAVES_DEFAULTS.system) : type !== 'river',
    );
    const body = bodies.find(({ type = WATER_DEFAULTS.type }) => type === 'ocean') ?? bodies[0];
    const fields = (body?.waves as { sea?: SeaField[] } | undefined)?.sea ?? SPECTRAL_WAVES_DEFAULTS.sea;
    return body && new Weather(`/water/${water.indexOf(body)}/waves/sea`, fields, keyedIn);
  }

  get hasMeasured(): boolean {
    return this.#fields.some(isMeasured);
  }

  get force(): number {
    return this.#wind ? forceOf(this.#wind) : 0;
  }

  get windDirection(): number {
    return (this.#wind ?? this.#swell)?.direction ?? SEA_FIELD_DEFAULTS.direction;
  }

  /** The scene's `wind` that goes with this sea. */
  get wind(): { speed: number; direction: number } {
    return { speed: speedAt(this.force), direction: this.windDirection };
  }

  get swell(): { height: number; period: number; direction: number } {
    if (!this.#swell) return { height: 0, period: NEW_SWELL.period, direction: this.windDirection };
    return {
      height: this.#swell.height ?? impliedSea().height,
      period: this.#swell.period ?? 0,
      direction: this.#swell.direction ?? SEA_FIELD_DEFAULTS.direction,
    };
  }

  withForce(beaufort: number): Edit {
    const [wind, at] = [this.#wind, this.#placeOf(this.#wind)];
    if (!wind) return [at, { beaufort, direction: this.windDirection }];
    if (hasWindSpeed(wind)) return [`${at}/windSpeed`, speedAt(beaufort)];
    // A field that took another form would lose its tracks.
    const isKeyed = (key: string) => key in this.#keyedIn(at);
    if (isKeyed('height') || isKeyed('period')) return [`${at}/height`, Number(heightAtForce(beaufort).toFixed(2))];
    if (!hasHeight(wind) && (wind.wind == null || isKeyed('beaufort'))) return [`${at}/beaufort`, beaufort];
    return [at, { beaufort, direction: wind.direction, spread: wind.spread }];
  }

  withWindDirection(direction: number): Edit {
    const at = this.#placeOf(this.#wind);
    return this.#wind ? [`${at}/direction`, direction] : [at, { beaufort: 0, direction }];
  }

  withSwell(key: 'height' | 'period' | 'direction', value: number): Edit {
    const at = this.#placeOf(this.#swell);
    return this.#swell ? [`${at}/${key}`, value] : [at, { ...NEW_SWELL, direction: this.windDirection, [key]: value }];
  }

  /** A new field goes after the last. */
  #placeOf(field: SeaField | undefined): string {
    return `${this.#pointer}/${field ? this.#fields.indexOf(field) : this.#fields.length}`;
  }
}
