/**
 * Keeps a screen on: a projector's, or a phone's while its player is at the party.
 *
 * Plain http has no wake lock, so there a silent video plays instead. Chromium counts a small one
 * only if it has a sound track and is not muted. It is wound back, not looped, as iOS needs.
 * It was made by:
 *
 *     ffmpeg -f lavfi -i color=black:16x16:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 6 \
 *       -pix_fmt yuv420p -profile:v baseline -bsf:v filter_units=remove_types=6 \
 *       -fflags +bitexact -flags +bitexact -movflags +faststart awake.mp4
 */

import { html } from "./dom.js";

const REWIND_AT_S = 4;

export class ScreenAwake {
  element = html("video", {
    class: "awake",
    playsinline: true,
    preload: "none",
    src: "/awake.mp4",
  });
  #isWanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #lock = null;

  constructor() {
    const video = this.element;
    video.addEventListener("timeupdate", () => {
      if (video.currentTime > REWIND_AT_S) {
        video.currentTime = 0;
      }
    });
    // A browser plays sound only after a tap, and drops both the video and the lock when hidden.
    addEventListener("click", () => this.#follow());
    addEventListener("pointerup", () => this.#follow());
    document.addEventListener("visibilitychange", () => this.#follow());
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted !== this.#isWanted) {
      this.#isWanted = isWanted;
      this.#follow();
    }
  }

  #follow() {
    if (!this.#isWanted || document.hidden) {
      this.element.pause();
      this.#lock?.then((lock) => lock?.release());
      this.#lock = null;
    } else if (navigator.wakeLock) {
      this.#lock ??= navigator.wakeLock.request("screen").catch(() => null);
    } else if (this.element.paused) {
      this.element.play().catch(() => null);
    }
  }
}
