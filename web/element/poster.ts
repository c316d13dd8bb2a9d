// What stands in for the ocean: an image, or a silent video in a loop.
import { make } from './dom.ts';

const VIDEO = /^data:video\/|\.(mp4|m4v|mov|webm|ogv)([?#]|$)/i;

export class Poster {
  readonly element = make('div', { part: 'poster' });
  readonly #onChange: () => void;
  #url: string | null = null;

  /** `onChange` hears when it turns out to be a video, or to be broken. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get video(): HTMLVideoElement | null {
    return this.element.querySelector('video');
  }

  get isEmpty(): boolean {
    return !this.element.firstChild;
  }

  /** Null frees what was showing. */
  show(url: string | null): void {
    if (url === this.#url) return;
    this.#url = url;
    this.video?.pause();
    if (url) this.element.replaceChildren(VIDEO.test(url) ? this.#video(url) : this.#image(url));
    else this.element.replaceChildren();
  }

  setPlaying(playing: boolean): void {
    // A browser that saves power or data may refuse, and then shows the first frame.
    if (playing) this.video?.play().catch(() => {});
    else this.video?.pause();
  }

  #image(src: string): HTMLElement {
    const image = make('img', { alt: '', loading: 'lazy', src });
    image.onerror = () => {
      // An address with no extension, such as a blob's, may yet be a video.
      if (/\.\w{3,4}([?#]|$)/.test(src)) image.remove();
      else image.replaceWith(this.#video(src));
      this.#onChange();
    };
    return image;
  }

  #video(src: string): HTMLElement {
    const manner = { muted: true, loop: true, playsInline: true, disablePictureInPicture: true };
    const video = make('video', { ...manner, ariaHidden: 'true', tabIndex: -1, preload: 'none', src });
    video.onerror = () => {
      video.remove();
      this.#onChange();
    };
    return video;
  }
}
