import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { checkScene, type SpindriftOceanElement } from 'spindrift-ocean/react';
import boxUrl from './box.stl?url';

function App() {
  const element = useRef<SpindriftOceanElement>(null);
  const [status, setStatus] = useState('Loading');

  async function report() {
    const ocean = await element.current?.ready;
    await checkScene({ objects: [{ shape: { type: 'mesh', asset: 'box' } }], assets: { box: { url: boxUrl } } });
    setStatus(`${ocean?.getScene().title} at ${ocean?.quality}, ${ocean?.paused ? 'paused' : 'playing'}`);
  }

  return (
    <>
      <spindrift-ocean
        ref={element}
        preset="open-sea"
        quality="low"
        expose="/water/0/waves/sea/0/beaufort"
        gauge="0 0"
        paused
        no-open
        onload={report}
        onerror={({ detail }) => setStatus(detail.code)}
      />
      <p id="status">{status}</p>
    </>
  );
}

createRoot(document.getElementById('app') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
