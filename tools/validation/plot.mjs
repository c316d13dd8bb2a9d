// One series of the validation as an SVG picture.

/**
 * @typedef {{ label: string, expected: number, ours: number, allowed: number }} Point
 * @typedef {{ name: string, title: string, source: string, quantity: string, along: string, points: Point[] }} Plotted
 */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [640, 260, 56, 12, 30, 48];
const [INK, REFERENCE, OURS] = ['#333', '#888', '#0b62c4'];

/** @param {Plotted} series */
export function plot({ title, source, quantity, along, points }) {
  const values = [
    0,
    ...points.flatMap(({ expected, ours, allowed }) => [ours, expected + allowed, expected - allowed]),
  ];
  const span = Math.max(...values) - Math.min(...values);
  const decade = 10 ** Math.floor(Math.log10(span / 6));
  const step = decade * ([1, 2, 5].find((factor) => span / (decade * factor) <= 6) ?? 10);
  const [low, high] = [Math.floor(Math.min(...values) / step), Math.ceil(Math.max(...values) / step)];
  /** @param {number} index */
  const x = (index) => (LEFT + ((index + 0.5) * (WIDTH - LEFT - RIGHT)) / points.length).toFixed(1);
  /** @param {number} value */
  const y = (value) => (TOP + ((high - value / step) * (HEIGHT - TOP - BOTTOM)) / (high - low)).toFixed(1);
  const ticks = Array.from({ length: high - low + 1 }, (_, index) => Number(((low + index) * step).toPrecision(3)));
  const marks = points.flatMap(({ label, expected, ours, allowed }, index) => [
    `<path d="M${x(index)} ${y(expected - allowed)}V${y(expected + allowed)}" stroke="${REFERENCE}"/>`,
    `<circle cx="${x(index)}" cy="${y(expected)}" r="6" fill="#fff" stroke="${REFERENCE}" stroke-width="2"/>`,
    `<circle cx="${x(index)}" cy="${y(ours)}" r="3.5" fill="${OURS}"/>`,
    `<text x="${x(index)}" y="${HEIGHT - BOTTOM + 16}" text-anchor="middle">${label}</text>`,
  ]);
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="12" fill="${INK}">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...ticks.map((tick) => `<path d="M${LEFT} ${y(tick)}H${WIDTH - RIGHT}" stroke="#e4e4e4"/>`),
    ...ticks.map((tick) => `<text x="${LEFT - 8}" y="${y(tick)}" dy="4" text-anchor="end">${tick}</text>`),
    ...marks,
    `<text x="${LEFT}" y="16">${quantity}</text>`,
    `<text x="${WIDTH - RIGHT}" y="16" text-anchor="end">○ ${source}  <tspan fill="${OURS}">● Spindrift</tspan></text>`,
    `<text x="${(LEFT + WIDTH) / 2}" y="${HEIGHT - 10}" text-anchor="middle">${along}</text>`,
    '</svg>',
  ].join('\n')}\n`;
}
