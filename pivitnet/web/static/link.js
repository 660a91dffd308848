/**
 * The page's line to the party: one call always waiting for news, and another for each change.
 *
 * A server answers within 0.6 s even if it has no news, so a longer silence means that it is dead,
 * frozen or out of reach. The link then asks every page that it knows of, and turns to one that
 * answers. Each call holds the whole of the page's state, so there is nothing to hand over.
 */

/** @import {Answer, Timer} from "./types.js" */

import { memory, remember } from "./memory.js";

/**
 * @template V A view.
 * @typedef {object} Listener
 * @property {() => object} fields What to send, beside the link's own.
 * @property {(view: V) => void} onView
 * @property {(timer: Timer | null) => void} onTimer
 * @property {(why: string, isAboutCode: boolean) => void} onRefusal The link has stopped.
 * @property {() => void} onReach `isOffline` has changed.
 */

const LEAST_PATIENCE_MS = 1300;
const MOST_PATIENCE_MS = 6000;
const HEAD_START_MS = 200;
const RETRY_MS = 300;
const PAGES_KEPT = 12;
const TOO_FAST = 429;
const FULL = 503;
const ABOUT_CODE = [401, 423];

/** The page's own clock. */
export function nowMs() {
  return Math.round(performance.timeOrigin + performance.now());
}

/** @template {{pages: string[]}} V */
export class Link {
  server = location.origin;
  isOffline = false;
  #route;
  #listener;
  /** Counts starts and stops, so that an answer from before one is ignored. */
  #run = 0;
  #isRunning = false;
  #number = Date.now();
  #patienceMs = LEAST_PATIENCE_MS;
  #seen = "";
  #echo = 0;
  #heard = 0;
  #isPushing = false;
  #hasMore = false;

  /** @param {"play" | "watch"} route @param {Listener<V>} listener */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
    // A phone that was locked may hold a call that died long ago.
    const wake = () => this.#isRunning && !document.hidden && this.start();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  async start() {
    const run = ++this.#run;
    this.#isRunning = true;
    this.#turnTo(this.server);
    while (run === this.#run) {
      if (!(await this.#call(this.#seen)) && run === this.#run) {
        await this.#findServer(run);
      }
    }
  }

  stop() {
    this.#run++;
    this.#isRunning = this.isOffline = false;
  }

  /** Sends a change of the grid. Those that come while one is on its way go together. */
  async push() {
    this.#hasMore = true;
    if (!this.#isPushing) {
      this.#isPushing = true;
      while (this.#hasMore && this.#isRunning && !this.isOffline) {
        this.#hasMore = false;
        await this.#call("");
      }
      this.#isPushing = false;
    }
  }

  /** Sends an intent, which must not wait behind anything. */
  hurry() {
    if (this.#isRunning && !this.isOffline) {
      this.#call("");
    }
  }

  /** @param {string} seen @returns {Promise<boolean>} Whether the server is still of use. */
  async #call(seen) {
    const [run, server] = [this.#run, this.server];
    const times = { echo: this.#echo, heard: this.#heard, sent: nowMs() };
    const body = JSON.stringify({
      ...this.#listener.fields(),
      ...times,
      seen,
      number: ++this.#number,
    });
    const url = `${server}/${this.#route}?lang=${encodeURIComponent(memory.language)}`;
    const reply = await request(url, this.#patienceMs, { method: "POST", body });
    if (!reply || run !== this.#run || server !== this.server) {
      return false;
    }
    if (reply.status === TOO_FAST) {
      await pause(RETRY_MS);
    } else if (reply.status === FULL && server !== location.origin) {
      remember({ pages: memory.pages.filter((page) => page !== server) });
      return false;
    } else if (reply.json.error) {
      this.stop();
      this.#listener.onRefusal(reply.json.error, ABOUT_CODE.includes(reply.status));
    } else {
      this.#take(reply.json);
    }
    return true;
  }

  /** @param {Answer<V>} answer */
  #take(answer) {
    this.#patienceMs = Math.max(LEAST_PATIENCE_MS, this.#patienceMs * 0.97);
    this.#setOffline(false);
    if (answer.now < this.#echo) {
      return; // It has been overtaken.
    }
    [this.#echo, this.#heard] = [answer.now, nowMs()];
    this.#listener.onTimer(answer.timer);
    if (answer.view && answer.digest !== this.#seen) {
      this.#seen = answer.digest;
      this.#learn(answer.view.pages);
      this.#listener.onView(answer.view);
    }
  }

  /** @param {string[]} pages The best first. */
  #learn(pages) {
    // A peer loads its server at the first request, which had better not be an urgent one.
    for (const page of pages.slice(0, 2).filter((page) => !memory.pages.includes(page))) {
      request(`${page}/alive`, MOST_PATIENCE_MS);
    }
    remember({ pages: [...new Set([...pages, ...memory.pages])].slice(0, PAGES_KEPT) });
  }

  /** The server that we had is asked first, since it may only be our own link that failed. @param {number} run */
  async #findServer(run) {
    const last = this.server;
    const others = [...new Set([...memory.pages, location.origin])].filter((page) => page !== last);
    const probes = [last, ...others].map(async (page, place) => {
      await pause(place && HEAD_START_MS + 30 * place);
      if (!(await request(`${page}/alive`, this.#patienceMs))) {
        throw new Error(page);
      }
      return page;
    });
    const found = await Promise.any(probes).catch(() => null);
    if (run !== this.#run) {
      return;
    }
    if (found === last) {
      this.#patienceMs = Math.min(MOST_PATIENCE_MS, this.#patienceMs * 1.5);
    }
    this.#setOffline(found === null);
    this.#turnTo(found ?? last);
    await pause(found === null || found === last ? RETRY_MS : 0);
  }

  /** @param {string} server */
  #turnTo(server) {
    [this.server, this.#seen, this.#echo] = [server, "", 0];
  }

  /** @param {boolean} isOffline */
  #setOffline(isOffline) {
    if (isOffline !== this.isOffline) {
      this.isOffline = isOffline;
      this.#listener.onReach();
    }
  }
}

/**
 * The body goes as plain text, so another origin needs no preflight.
 * @param {string} url @param {number} patienceMs @param {RequestInit} [options]
 */
async function request(url, patienceMs, options = {}) {
  const abort = new AbortController();
  const timeout = setTimeout(() => abort.abort(), patienceMs);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return { status: response.status, json: JSON.parse((await response.text()) || "{}") };
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
  }
}

/** @param {number} delayMs */
function pause(delayMs) {
  return new Promise((resolve) => setTimeout(resolve, delayMs));
}
