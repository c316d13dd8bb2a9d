// Reads any sea as one wind and one swell, and writes them back without disturbing its other fields.
import type { Scene, SeaField } from '../../../generated/scene.d.ts';

/** The WMO's probable wave height in metres, for Beaufort force 0 to 12. */
const PROBABLE_HEIGHT = [0, 0.1, 0.2, 0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14];
/** The scale's wind is this many m/s times the force to the power 1.5. */
const WIND_AT_FORCE_ONE = 0.836;
export const LEAST_SWELL_PERIOD = 6;
const NEW_SWELL = { height: 1, period: 11, spread: 12 };

export type Edit = [pointer: string, value: unknown];
/** Those numbers of the field at a pointer that have keyframes, as they are now. */
type KeyedIn = (pointer: string) => SeaField;

const isMeasured = (field: SeaField) => Boolean(field.frequencies);
const isSwell = (field: SeaField) => (field.period ?? 0) >= LEAST_SWELL_PERIOD && field.wind == null;
const hasWindSpeed = (field: SeaField) => (field.windSpeed ?? field.fetch) != null;
const hasHeight = (field: SeaField) => (field.height ?? field.period) != null;

function forceOf(field: SeaField): number {
  if (hasWindSpeed(field)) return Math.min(12, ((field.windSpeed ?? 10) / WIND_AT_FORCE_ONE) ** (2 / 3));
  if (!hasHeight(field)) return field.beaufort ?? 4;
  const height = field.height ?? 1;
  const below = PROBABLE_HEIGHT.findLastIndex((probable) => probable <= height);
  const [low = 0, high = Infinity] = PROBABLE_HEIGHT.slice(below);
  return below + (height - low) / (high - low);
}

function heightAt(force: number): number {
  const [low = 0, high = low] = PROBABLE_HEIGHT.slice(Math.floor(force));
  return Number((low + (high - low) * (force % 1)).toFixed(2));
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
      waves ? ['spectral', 'fft'].includes(waves.system ?? 'spectral') : type !== 'river',
    );
    const body = bodies.find(({ type = 'ocean' }) => type === 'ocean') ?? bodies[0];
    const fields = (body?.waves as { sea?: SeaField[] } | undefined)?.sea ?? [{}];
    return body && new Weather(`/water/${water.indexOf(body)}/waves/sea`, fields, keyedIn);
  }

  get hasMeasured(): boolean {
    return this.#fields.some(isMeasured);
  }

  get force(): number {
    return this.#wind ? forceOf(this.#wind) : 0;
  }

  get windDirection(): number {
    return (this.#wind ?? this.#swell)?.direction ?? 270;
  }

  get swell(): { height: number; period: number; direction: number } {
    if (!this.#swell) return { height: 0, period: NEW_SWELL.period, direction: this.windDirection };
    return {
      height: this.#swell.height ?? 1,
      period: this.#swell.period ?? 0,
      direction: this.#swell.direction ?? 270,
    };
  }

  withForce(beaufort: number): Edit {
    const [wind, at] = [this.#wind, this.#placeOf(this.#wind)];
    if (!wind) return [at, { beaufort, direction: this.windDirection }];
    if (hasWindSpeed(wind)) return [`${at}/windSpeed`, Number((WIND_AT_FORCE_ONE * beaufort ** 1.5).toFixed(1))];
    // A field that took another form would lose its tracks.
    const isKeyed = (key: string) => key in this.#keyedIn(at);
    if (isKeyed('height') || isKeyed('period')) return [`${at}/height`, heightAt(beaufort)];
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
