// Other words that people look for a setting by.

/** By the end of a pointer. */
const SYNONYMS: [RegExp, string][] = [
  [/^\/water\/\d+\/level$/, 'tide tidal flood ebb water surge'],
  [/\/(beaufort|windSpeed)$/, 'storm stormy gale breeze calm rough weather wind waves'],
  [/sea\/\d+\/height$/, 'storm swell waves hs size'],
  [/sea\/\d+\/period$/, 'swell tp'],
  [/\/choppiness$/, 'choppy sharp steep crests'],
  [/\/foamThreshold$/, 'whitecaps froth spray'],
  [/\/surf\/(enabled|strength)$/, 'breakers breaking beach'],
  [/\/look\/water$/, 'colour color clarity clear murky turquoise transparency'],
  [/\/current$/, 'stream drift'],
  [/\/sunElevation$/, 'sunset sunrise dusk dawn noon evening morning day daylight night dark moon stars'],
  [/\/clouds$/, 'cloudy overcast weather'],
  [/\/haze$/, 'fog foggy mist misty visibility'],
  [/\/exposure$/, 'bright brightness dark light'],
  [/\/fov$/, 'zoom lens telephoto focal wide'],
  [/\/(mass|density)$/, 'weight heavy light sink float'],
  [/\/centerOfMass$/, 'gravity balance cog trim'],
  [/\/fixed$/, 'static pin lock freeze'],
  [/\/mooring$/, 'anchor rope tether chain catenary'],
  [/\/hold$/, 'tow towing tank constrain'],
  [/\/gyration$/, 'inertia'],
  [/\/course$/, 'autopilot route waypoints marks'],
  [/\/motor(\/thrust)?$/, 'engine power propeller drive'],
  [/\/scatter(\/count)?$/, 'many copies'],
  [/^\/terrain$/, 'land island seabed bed bathymetry mountain'],
  [/^\/disturbances$/, 'tsunami splash stone rings ripples soliton'],
  [/\/live\/enabled$/, 'wake wakes shelter reflection diffraction rings rip swash'],
  [/^\/seed$/, 'random'],
];

/** Whether a word of a query, in lower case, is one of these or the start of one. A plural will do. */
export function isOtherName(pointer: string, word: string): boolean {
  const stem = word.length > 3 ? word.replace(/s$/, '') : word;
  const isMeant = (name: string) => name === word || (word.length > 2 && name.startsWith(stem));
  return SYNONYMS.some(([pattern, names]) => pattern.test(pointer) && names.split(' ').some(isMeant));
}
