// The types must refuse these, or they say nothing.
import 'spindrift-ocean/react';

// @ts-expect-error There is no such quality.
export const quality = <spindrift-ocean quality="best" />;
// @ts-expect-error There is no such attribute.
export const attribute = <spindrift-ocean presets="storm" />;
