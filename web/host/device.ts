// A host's device, as the engine takes it.
import { requestAdapter } from '../ocean/adapter.ts';
import { openDevice, type SharedDevice } from '../ocean/device.ts';
import { OceanError, rethrow } from '../ocean/errors.ts';

const opened = new WeakMap<GPUDevice, Promise<SharedDevice>>();

/** The engine replaces methods of its device and listens for its errors. With this stand-in, the host notices neither. */
function standInFor(device: GPUDevice): GPUDevice {
  const forwarding = new Proxy(device, {
    get(real, key) {
      const member: unknown = Reflect.get(real, key);
      return typeof member === 'function' ? member.bind(real) : member;
    },
  });
  return Object.assign(Object.create(forwarding), { addEventListener() {} });
}

async function open(device: GPUDevice): Promise<SharedDevice> {
  const adapter = await requestAdapter();
  adapter.requestDevice = async () => standInFor(device);
  const onLoss = (cause: string) => () =>
    Promise.reject(new OceanError('device-lost', `The host's graphics device was lost. ${cause}`.trim()));
  return openDevice(Promise.resolve(adapter), onLoss).catch(rethrow);
}

/** Oceans on one device share their pipelines. */
export function borrowDevice(device: GPUDevice): Promise<SharedDevice> {
  if (typeof device?.createRenderPipeline !== 'function')
    throw new OceanError('invalid-argument', 'Expected a GPUDevice.');
  const shared = opened.get(device) ?? open(device);
  opened.set(device, shared);
  shared.catch(() => opened.delete(device));
  return shared;
}
