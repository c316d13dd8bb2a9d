// <spindrift-ocean> as editors and React's types know it. A test holds this list to the element's own.

const TAG = 'spindrift-ocean';
const CLASS = 'SpindriftOceanElement';
const MODULE = 'dist/spindrift-ocean.js';

/** @type {[name: string, type: string, description: string][]} */
const ATTRIBUTES = [
  ['scene', 'string', 'Link text: what follows `#s=`. It wins over `src` and `preset`.'],
  ['src', 'string', "A scene file's address. It wins over `preset`."],
  ['preset', 'string', "A preset's name. The default is `island`."],
  ['quality', "'low' | 'medium' | 'high' | 'ultra' | 'auto'", 'The default, `auto`, aims at 60 frames a second.'],
  ['paused', 'boolean', 'Holds the water still.'],
  ['controls', 'boolean', 'Lets the reader move the camera.'],
  ['poster', 'string', 'An image or a looping video, shown until the first frame and where there can be none.'],
  ['alt', 'string', "The picture's description for screen readers."],
  ['loading', 'string', '`eager` starts it at once. Otherwise it starts when scrolled near or waited for.'],
  ['expose', 'string', 'Sliders: JSON Pointers between commas, each with an optional `;label=…;min=…;max=…;step=…`.'],
  ['reset', 'boolean', 'Adds a button that puts the figure back as it began.'],
  ['gauge', 'string', "Shows the live plot of a gauge: the id of one of the scene's, or `x z`."],
  ['labels', 'string', 'Labels in the scene, between commas: `Text @ x y z` or `Text @ object-id`.'],
  ['no-open', 'boolean', 'Hides the button that opens the scene in the playground.'],
  ['playground', 'string', "The playground's address. The default is the `index.html` beside the module."],
];

/** @type {[name: string, type: string, description: string][]} */
const EVENTS = [
  ['load', 'Event', 'A scene has been drawn for the first time.'],
  ['error', 'CustomEvent<OceanError>', 'Something was refused or failed. The message also shows in the element.'],
];

const SLOTS = [{ name: 'label', description: 'A label, anchored by `data-at`: `x y z`, or the id of an object.' }];

/** @param {string} attribute */
const fieldOf = (attribute) => attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** In the format of https://github.com/webcomponents/custom-elements-manifest */
export function manifest() {
  const ready = "The element's ocean, showing the scene that the attributes now name.";
  const element = {
    kind: 'class',
    name: CLASS,
    customElement: true,
    tagName: TAG,
    description: 'A live ocean, drawn with WebGPU.',
    superclass: { name: 'HTMLElement', package: 'global:' },
    attributes: ATTRIBUTES.map(([name, text, description]) => ({
      name,
      fieldName: fieldOf(name),
      type: { text },
      description,
    })),
    members: [
      ...ATTRIBUTES.map(([attribute, type, description]) => ({
        kind: 'field',
        name: fieldOf(attribute),
        attribute,
        reflects: true,
        type: { text: type === 'boolean' ? type : `${type} | null` },
        description,
      })),
      { kind: 'field', name: 'ready', readonly: true, type: { text: 'Promise<Ocean>' }, description: ready },
    ],
    events: EVENTS.map(([name, text, description]) => ({ name, type: { text }, description })),
    slots: SLOTS,
  };
  const definition = { kind: 'custom-element-definition', name: TAG, declaration: { name: CLASS, module: MODULE } };
  const module = { kind: 'javascript-module', path: MODULE, declarations: [element], exports: [definition] };
  return { schemaVersion: '2.1.0', modules: [module] };
}

/** React 19 listens for `load` when given `onload`, and never calls a custom element's `onLoad`. */
export function reactTypes() {
  const props = [
    ...ATTRIBUTES,
    ...EVENTS.map(([name, type, description]) => [`on${name}`, `((event: ${type}) => void)`, description]),
  ].map(([name, type, description]) => `  /** ${description} */\n  '${name}'?: ${type} | undefined;`);
  return `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { OceanError, ${CLASS} } from './index.js';

export * from './index.js';

type CommonProps = DetailedHTMLProps<HTMLAttributes<${CLASS}>, ${CLASS}>;

export interface SpindriftOceanProps extends Omit<CommonProps, 'onLoad' | 'onError'> {
${props.join('\n')}
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      '${TAG}': SpindriftOceanProps;
    }
  }
}
`;
}
