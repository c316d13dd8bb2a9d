// The little of a scene that the API has to understand.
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
  return scene.water?.find(({ type = 'ocean' }) => type === 'ocean');
}

export function heightmapAsset({ terrain }: Scene): string | undefined {
  return terrain && 'asset' in terrain ? terrain.asset : undefined;
}
