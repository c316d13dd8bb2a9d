// Correcting a heightmap's size, its heights and the level of its sea.
import type { HeightmapTerrain } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { heightmapAsset } from '../../ocean/authored.ts';
import { showIn } from '../shell/focus.ts';
import { sceneNumber } from '../shell/number-entry.ts';
import { firstOceanAt, showTerrain } from '../show-terrain.ts';
import { type Review, type Reviewing, rounded, row, sizeOf } from './controls.ts';

export function reviewHeightmap({ workspace, result, correct }: Reviewing): Review {
  const { ocean } = workspace;
  const { bounds, cell: fileCell, notes } = result as Required<typeof result>;
  const asset = heightmapAsset(workspace.scene);
  const [fileWidth] = sizeOf(bounds);

  function land() {
    if (heightmapAsset(workspace.scene) !== asset) return undefined;
    const { cell = fileCell, heightScale = 1, heightOffset = 0 } = workspace.scene.terrain as HeightmapTerrain;
    const stretch = cell / fileCell;
    const place = ([x, y, z]: Vector): Vector => [x * stretch, y * heightScale + heightOffset, z * stretch];
    const sea = firstOceanAt(workspace.scene);
    const level = workspace.scene.water?.[sea]?.level ?? 0;
    return { cell, heightScale, heightOffset, sea, level, corners: bounds.map(place) as [Vector, Vector] };
  }

  /** The shore stays where it was on the land, and the land in view. */
  const rescale = (field: 'cell' | 'heightScale', value: number | undefined) =>
    correct(async () => {
      const before = land();
      if (!before) return;
      await ocean.set(`/terrain/${field}`, value);
      const { corners, heightScale, heightOffset } = land() ?? before;
      const level = heightOffset + ((before.level - heightOffset) * heightScale) / (before.heightScale || 1);
      await showTerrain(ocean, corners, Number(level.toFixed(3)));
    });

  const width = sceneNumber('m', (metres) =>
    rescale('cell', metres && Number(rounded((fileCell * metres) / fileWidth, 7))),
  );
  const cell = sceneNumber('m', (metres) => rescale('cell', metres));
  const scale = sceneNumber('', (factor) => rescale('heightScale', factor));
  const level = sceneNumber('m', (metres) =>
    correct(() => ocean.set(`/water/${land()?.sea}/level`, metres), { level: 'Water level' }),
  );
  const levelRow = row('Water level (m)', level);

  return {
    controls: [row('West to east (m)', width), row('Cell (m)', cell), row('Height scale', scale), levelRow],
    show() {
      const now = land();
      if (!now) return undefined;
      const [across, , down] = sizeOf(now.corners).map((metres) => rounded(metres, 6));
      const [lowest, highest] = now.corners.map(([, y]) => y.toFixed(1));
      showIn(width, String(across));
      showIn(cell, rounded(now.cell));
      showIn(scale, String(now.heightScale));
      showIn(level, String(now.level));
      levelRow.hidden = now.sea < 0;
      const summary = `The land is ${across} by ${down} m, and lies between ${lowest} and ${highest} m.`;
      return { summary, notes, isCorrected: now.cell !== fileCell || now.heightScale !== 1 };
    },
  };
}
