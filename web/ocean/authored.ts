// The little of a scene that the API has to understand.
import { WATER_DEFAULTS } from '../generated/defaults.ts';
import type { Scene } from '../generated/scene.d.ts';

interface AuthoredWater {
  id?: string;
  type?: string;
  level?: number;
  waves?: { system?: string; sea?: unknown[] };
}

export interface AuthoredScene {
  water?: AuthoredWater[];
}

export function firstOcean(scene: AuthoredScene): AuthoredWater | undefined {
  return scene.water?.find(({ type = WATER_DEFAULTS.type }) => type === 'ocean');
}

export function heightmapAsset({ terrain }: Scene): string | undefined {
  return terrain && 'asset' in terrain ? terrain.asset : undefined;
}
