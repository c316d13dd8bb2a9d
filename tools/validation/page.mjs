// The page that shows the reference cases beside what the tests measured.

/**
 * @import { Plotted } from './plot.mjs'
 * @typedef {{ id: string, kind: string, input: Record<string, any>, expected: Record<string, any>, tolerance: { rel: number, abs: number } }} Case
 * @typedef {Plotted & { about: string, verdict: string }} Series
 */

/** @param {Series[]} series */
const sections = (series) =>
  series
    .map(({ name, title, about, verdict }, index) => {
      const heading = title === series[index - 1]?.title ? '' : `### ${title}\n\n`;
      return `${heading}${about} ${verdict}\n\n![${title}, against the reference](validation/${name}.svg)\n`;
    })
    .join('\n');

/** @type {(liveWater: Series[], hulls: Series[]) => string} */
export const page = (liveWater, hulls) => `# Validation

The water and the hulls in it stand here beside theory and the laboratory. \`npm run validate\` writes this page. All settings
are the default ones, and a bar shows what a single point is allowed.

## Live water

These cases of \`tests/reference/live_water.json\` try [live water](live-water.md) and the [flow at the shore](shore-flow.md).
Each value is read through \`sampleWater\`.

${sections(liveWater)}
## Hulls

These cases of \`tests/reference/seakeeping.json\` try [hulls](hulls.md) in deep water. Each value is read through \`getObjects\`.

${sections(hulls)}`;
