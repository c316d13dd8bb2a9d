// Correcting a heightmap's size, its heights and the level of its sea.
import { HEIGHTMAP_TERRAIN_DEFAULTS } from '../../generated/defaults.ts';
import type { HeightmapTerrain } from '../../generated/scene.d.ts';
import type { Vector } from '../../index.ts';
import { heightmapAsset } from '../../ocean/authored.ts';
import { button, make } from '../shell/dom.ts';
import { showIn } from '../shell/focus.ts';
import { sceneNumber } from '../shell/number-entry.ts';
import { showTerrain } from '../show-terrain.ts';
import { choice, type Review, type Reviewing, rounded, row, sizeOf } from './controls.ts';

/** Metres in each. */
const UNITS = { Metres: 1, Feet: 0.3048 };

export function reviewHeightmap({ workspace, result, correct }: Reviewing): Review {
  const { ocean } = workspace;
  const { bounds, cell: fileCell, notes, waterLevel } = result as Required<typeof result>;
  const asset = heightmapAsset(workspace.scene);
  const [fileWidth] = sizeOf(bounds);

  function land() {
    if (heightmapAsset(workspace.scene) !== asset) return undefined;
    const {
      cell = fileCell,
      heightScale,
      heightOffset,
    } = { ...HEIGHTMAP_TERRAIN_DEFAULTS, ...(workspace.scene.terrain as HeightmapTerrain) };
    const stretch = cell / fileCell;
    const place = ([x, y, z]: Vector): Vector => [x * stretch, y * heightScale + heightOffset, z * stretch];
    const { firstOcean: sea, seaLevel: level } = workspace.ocean.resolved;
    const corners = bounds.map(place) as [Vector, Vector];
    if (heightScale < 0) [corners[0][1], corners[1][1]] = [corners[1][1], corners[0][1]];
    return { cell, heightScale, heightOffset, sea, level, corners };
  }

  /** The shore stays where it was on the land, and the land in view. `valueFor` is given the height scale. */
  const rescale = (field: 'cell' | 'heightScale', valueFor: (scale: number) => number | undefined) =>
    correct(async () => {
      const before = land();
      if (!before) return;
      await ocean.set(`/terrain/${field}`, valueFor(before.heightScale));
      const { corners, heightScale, heightOffset } = land() ?? before;
      const ratio = heightScale / (before.heightScale || 1);
      // Depths are counted down from the water, wherever the shore was before they were flipped.
      const flipped = heightScale < 0 ? 0 : waterLevel * heightScale;
      const level = heightOffset + (ratio < 0 ? flipped : (before.level - heightOffset) * ratio);
      await showTerrain(ocean, corners, Number(level.toFixed(3)));
    });
  /** The scale that makes the file's heights be of this unit. The several feet are one. */
  const scaleFor = (metres: number) => Number(rounded(metres / (result.heightUnit ?? 1), 5));

  const width = sceneNumber('m', (metres) =>
    rescale('cell', () => metres && Number(rounded((fileCell * metres) / fileWidth, 7))),
  );
  const cell = sceneNumber('m', (metres) => rescale('cell', () => metres));
  const scale = sceneNumber('', (factor) => rescale('heightScale', () => factor));
  const units = choice(
    Object.entries(UNITS).map(([name, metres]) => [String(scaleFor(metres)), name]),
    (factor) => rescale('heightScale', (scale) => (scale < 0 ? -1 : 1) * Number(factor)),
  );
  units.append(make('option', { value: '', hidden: true }, 'Another unit'));
  const unitsRow = row('Heights are in', units);
  unitsRow.hidden = result.heightUnit === undefined;
  const flip = button('Flip heights and depths', () => rescale('heightScale', (scale) => -scale));
  const level = sceneNumber('m', (metres) =>
    correct(() => ocean.set(`/water/${land()?.sea}/level`, metres), { level: 'Water level' }),
  );
  const levelRow = row('Water level (m)', level);

  return {
    controls: [
      row('West to east (m)', width),
      row('Cell (m)', cell),
      unitsRow,
      row('Height scale', scale),
      levelRow,
      make('div', { className: 'buttons' }, flip),
    ],
    show() {
      const now = land();
      if (!now) return undefined;
      const [across, , down] = sizeOf(now.corners).map((metres) => rounded(metres, 6));
      const [lowest, highest] = now.corners.map(([, y]) => y.toFixed(1));
      showIn(width, String(across));
      showIn(cell, rounded(now.cell));
      showIn(scale, String(now.heightScale));
      showIn(level, String(now.level));
      units.value = String(Math.abs(now.heightScale));
      if (units.selectedIndex < 0) units.value = '';
      flip.ariaPressed = String(now.heightScale < 0);
      levelRow.hidden = now.sea < 0;
      const summary = `The land is ${across} by ${down} m, and lies between ${lowest} and ${highest} m.`;
      return { summary, notes, isCorrected: now.cell !== fileCell || now.heightScale !== 1 };
    },
  };
}
