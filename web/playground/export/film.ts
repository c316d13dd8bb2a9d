// Draws and encodes a video. A second ocean plays the scene, so the user's own keeps its time, camera and objects.

import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { SCENE_DEFAULTS } from '../../generated/defaults.ts';
import { createOcean, type Ocean, type QualityLevel, type Scene } from '../../index.ts';
import { make } from '../shell/dom.ts';
import type { Job, Made } from './form.ts';

export interface Film {
  width: number;
  height: number;
  /** Frames a second. */
  rate: number;
  start: number;
  seconds: number;
  format: 'any' | 'mp4' | 'webm';
  quality: QualityLevel;
}

/** The form rounds the time that it offers. */
const NOW_WITHIN_S = 0.05;

/** The most widely played first. */
const CODECS: Record<Film['format'], VideoCodec[]> = {
  any: ['avc', 'vp9', 'vp8', 'av1'],
  mp4: ['avc', 'hevc', 'vp9', 'av1'],
  webm: ['vp9', 'vp8', 'av1'],
};

async function chooseEncoding({ width, height, rate, format }: Film) {
  // Ripples and glitter are all detail, and smear at the usual bitrates.
  const settings = { quality: QUALITY_VERY_HIGH };
  const codec = await getFirstEncodableVideoCodec(CODECS[format], { width, height, frameRate: rate, ...settings });
  if (!codec)
    throw new Error(`This browser cannot encode such a video at ${width} by ${height}. Try another size or format.`);
  const isMp4 = format === 'mp4' || codec === 'avc';
  const container = isMp4 ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  return { source: new VideoSampleSource({ codec, ...settings }), container };
}

/** A canvas holds a frame only until the task that drew it ends. */
async function drawFrame(ocean: Ocean, canvas: HTMLCanvasElement, timestamp: number, duration: number) {
  let sample: VideoSample | undefined;
  const take = () => {
    sample = new VideoSample(canvas, { timestamp, duration });
  };
  ocean.addEventListener('frame', take, { once: true });
  await ocean.render({ still: true });
  if (!sample) throw new Error('The browser could not read a frame of the video.');
  return sample;
}

/** A video that starts now has the objects where they are, and any other has them at their starts. Keys have the camera. */
async function sceneFrom(ocean: Ocean, time: number): Promise<Scene> {
  const { snapshot, ...scene } = await ocean.snapshot();
  const isNow = Math.abs(time - (scene.time ?? SCENE_DEFAULTS.time)) <= NOW_WITHIN_S;
  return { ...scene, time, ...(isNow && { snapshot: { ...snapshot, freeCamera: false } }) };
}

export async function shoot(ocean: Ocean, film: Film, { signal, report }: Job): Promise<Made> {
  const { width, height, rate, quality } = film;
  const { source, container } = await chooseEncoding(film);
  const canvas = make('canvas', { width, height });
  const scene = await sceneFrom(ocean, film.start);
  const twin = await createOcean(canvas, {
    scene,
    baseUrl: ocean.assetSource.baseUrl,
    quality,
    signal,
    paused: true,
    controls: false,
  });
  const output = new Output({ format: container, target: new BufferTarget() });
  try {
    await twin.follow(ocean.following);
    output.addVideoTrack(source, { frameRate: rate });
    await output.start();
    const frames = Math.max(1, Math.round(film.seconds * rate));
    for (let frame = 0; frame < frames; frame++) {
      signal.throwIfAborted();
      // Unlike `step`, this lets a frame fall between two steps.
      if (frame > 0) twin.engine.advance(1 / rate);
      if (twin.following) await twin.step(0);
      const sample = await drawFrame(twin, canvas, frame / rate, 1 / rate);
      await source.add(sample).finally(() => sample.close());
      report((frame + 1) / frames);
    }
    await output.finalize();
    const contents = new Blob([output.target.buffer as ArrayBuffer], { type: container.mimeType });
    return { contents, ending: container.fileExtension };
  } finally {
    twin.destroy();
    if (output.state === 'started') await output.cancel();
  }
}
