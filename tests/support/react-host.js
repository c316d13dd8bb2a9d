// A React application that shows the element. `window.show(props)` renders it, and `window.heard` lists its events.
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const root = createRoot(document.querySelector('#root'));
window.heard = [];
const onerror = ({ detail }) => window.heard.push(detail.code);
window.show = (props) => flushSync(() => root.render(createElement('spindrift-ocean', { ...props, onerror })));
