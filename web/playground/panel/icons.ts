// SVG paths in a square of 20, for `iconButton`.
export const ICONS = {
  back: 'M12 4l-6 6 6 6',
  duplicate: 'M7.5 7.5h9v9h-9zM12.5 4.5V3.5h-9v9h1',
  fold: 'M5 12.5l5-5 5 5',
  remove: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6l.7-10.5',
  reset: 'M4.5 4v3.5H8M4.8 7.5a5.8 5.8 0 1 1-.5 3.5',
  search: 'M13 13l4 4M14.5 9a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0',
};
