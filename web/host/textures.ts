// The engine's handles on a host's textures, kept for as long as the host goes on giving the same ones.
import type { HostTexture, Viewer } from '../generated/spindrift.js';
import { OceanError } from '../ocean/errors.ts';

const FORMATS = { color: 'rgba16float', depth: 'depth32float', surroundings: 'rgba16float' };
/** `GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT`, which a server does not have. */
const USAGE = 0x14;

type Role = keyof typeof FORMATS;

export function checkTexture(role: Role, texture: GPUTexture): void {
  const { format, usage, sampleCount, mipLevelCount, depthOrArrayLayers } = texture ?? {};
  const isPlain = sampleCount === 1 && mipLevelCount === 1 && depthOrArrayLayers === 1;
  if (format === FORMATS[role] && isPlain && (usage & USAGE) === USAGE) return;
  const expected = `an ${FORMATS[role]} texture with one sample, level and layer, which can be bound and drawn into`;
  throw new OceanError('invalid-argument', `Expected ${role} to be ${expected}.`);
}

export class HostTextures {
  readonly #known = new Map<Role, { texture: GPUTexture; handle: HostTexture }>();

  /** A handle for one call, which takes it. */
  lend(viewer: Viewer, role: Role, texture: GPUTexture): HostTexture {
    let known = this.#known.get(role);
    if (known?.texture !== texture) {
      known?.handle.free();
      known = { texture, handle: viewer.borrowTexture(texture, texture.width, texture.height, role === 'depth') };
      this.#known.set(role, known);
    }
    return known.handle.share();
  }

  free(): void {
    for (const { handle } of this.#known.values()) handle.free();
    this.#known.clear();
  }
}
