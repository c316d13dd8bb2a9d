// Links to the scene on screen, and an address bar that always holds one.
import { encodeScene, type Ocean, OceanError, type Scene, type Vector } from '../index.ts';
import { notice } from '../pages/notice.ts';

/** Browsers throttle, then refuse, a page that rewrites its address often. */
const MIN_INTERVAL_MS = 500;
/** Firefox's limit, the lowest among browsers with WebGPU. */
const MAX_ADDRESS_LENGTH = 2 ** 20;

function addressWith(hash: string): string {
  const address = new URL(location.href);
  address.searchParams.delete('preset');
  address.hash = hash;
  return address.href;
}

async function addressOf(scene: Scene): Promise<string> {
  const address = addressWith(`s=${await encodeScene(scene)}`);
  if (address.length <= MAX_ADDRESS_LENGTH) return address;
  throw new OceanError('limit', 'This scene is too large for a link, so the address does not hold it.');
}

/** An address that opens what is on screen now: the scene, from this viewpoint, at this time. */
export function addressOfView(ocean: Ocean): Promise<string> {
  const rounded = (value: number) => Number(value.toFixed(3));
  const { position, target, fov } = ocean.getCamera();
  const camera = { position: position.map(rounded) as Vector, target: target.map(rounded) as Vector, fov };
  return addressOf({ ...ocean.getScene(), camera, time: rounded(ocean.time) });
}

export function followScene(ocean: Ocean): void {
  let stale = false;
  let writing = false;

  async function write() {
    writing = true;
    while (stale) {
      stale = false;
      const address = await addressOf(ocean.getScene()).catch((error) => {
        notice.error(error);
        return addressWith(''); // Better no link than one to an earlier scene.
      });
      history.replaceState(null, '', address);
      await new Promise((resolve) => setTimeout(resolve, MIN_INTERVAL_MS));
    }
    writing = false;
  }

  ocean.addEventListener('change', () => {
    stale = true;
    if (!writing) write();
  });
}
