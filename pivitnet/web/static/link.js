/**
 * The page's line to the party: one call that is always open, and whose answer is a stream of news.
 *
 * A server sends something every 0.6 s, so a longer silence means that it is dead, frozen or out of
 * reach. The link then asks every page that it knows of, and turns to one that answers. Each call
 * holds the whole of the page's state, so there is nothing to hand over. To say something, the page
 * just calls again.
 */

/** @import {Change, News, Timer} from "./types.js" */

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
  /** Counts calls and stops, so that an answer from before one is ignored. */
  #run = 0;
  /** @type {"stopped" | "calling" | "listening" | "searching"} */
  #state = "stopped";
  #number = Date.now();
  #patienceMs = LEAST_PATIENCE_MS;
  #quietSinceMs = 0;
  /** @type {unknown} */
  #view = null;
  #seen = "";
  #echo = 0;
  #heard = 0;
  #hasMore = false;

  /** @param {"play" | "watch"} route @param {Listener<V>} listener */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
    // A phone that was locked may hold a call that died long ago.
    const wake = () => this.#state !== "stopped" && !document.hidden && this.start();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  start() {
    this.#turnTo(this.server);
    this.#keepCalling();
  }

  stop() {
    this.#run++;
    [this.#state, this.isOffline] = ["stopped", false];
  }

  /** Sends a change of the grid. Those that come while one is on its way go together. */
  push() {
    this.#hasMore = true;
    if (this.#state === "listening") {
      this.#keepCalling();
    }
  }

  /** Sends an intent, which must not wait behind anything. */
  hurry() {
    if (this.#state === "calling" || this.#state === "listening") {
      this.#keepCalling();
    }
  }

  async #keepCalling() {
    const run = ++this.#run;
    while (run === this.#run) {
      if (!(await this.#call(run)) && run === this.#run) {
        await this.#findServer(run);
      }
    }
  }

  /** The body goes as plain text, so another origin needs no preflight. @param {number} run @returns {Promise<boolean>} Whether the server is still of use. */
  async #call(run) {
    [this.#state, this.#hasMore] = ["calling", false];
    const times = { echo: this.#echo, heard: this.#heard, sent: nowMs() };
    const fields = { ...this.#listener.fields(), ...times, seen: this.#seen };
    const body = JSON.stringify({ ...fields, number: ++this.#number });
    const url = `${this.server}/${this.#route}?lang=${encodeURIComponent(memory.language)}`;
    const abort = new AbortController();
    const giveUpIn = (/** @type {number} */ delayMs) => setTimeout(() => abort.abort(), delayMs);
    let timeout = giveUpIn(this.#quietSinceMs + this.#patienceMs - nowMs());
    try {
      const response = await fetch(url, { method: "POST", body, signal: abort.signal });
      if (!(response.ok && response.body)) {
        return await this.#takeRefusal(run, response.status, (await response.json()).error);
      }
      // An answer that has been replaced is still read to its end, which keeps its connection.
      for await (const event of eventsOf(response.body)) {
        clearTimeout(timeout);
        timeout = giveUpIn(this.#patienceMs);
        if (run === this.#run) {
          this.#take(event);
        }
      }
      return true;
    } catch {
      return false;
    } finally {
      clearTimeout(timeout);
    }
  }

  /** @param {number} run @param {number} status @param {string} why */
  async #takeRefusal(run, status, why) {
    if (status === TOO_FAST) {
      await pause(RETRY_MS);
      this.#quietSinceMs = nowMs();
    } else if (run === this.#run && status === FULL && this.server !== location.origin) {
      remember({ pages: memory.pages.filter((page) => page !== this.server) });
    } else if (run === this.#run) {
      this.stop();
      this.#listener.onRefusal(why, ABOUT_CODE.includes(status));
    }
    return status === TOO_FAST;
  }

  /** A listener's bug must not be taken for a dead server, so listeners run later. @param {News | null} news */
  #take(news) {
    const run = this.#run;
    [this.#state, this.#quietSinceMs] = ["listening", nowMs()];
    this.#patienceMs = Math.max(LEAST_PATIENCE_MS, this.#patienceMs * 0.97);
    if (news) {
      [this.#echo, this.#heard, this.#seen] = [news.now, nowMs(), news.seen];
      this.#view = news.changes.reduce(changed, this.#view);
    }
    queueMicrotask(() => {
      this.#setOffline(false);
      if (news) {
        this.#tell(news);
      }
      if (this.#hasMore && run === this.#run) {
        this.#keepCalling();
      }
    });
  }

  /** @param {News} news */
  #tell(news) {
    this.#listener.onTimer(news.timer);
    if (news.changes.length) {
      const view = /** @type {V} */ (this.#view);
      this.#learn(view.pages);
      this.#listener.onView(view);
    }
  }

  /** @param {string[]} pages The best first. */
  #learn(pages) {
    // A peer loads its server at the first request, which had better not be an urgent one.
    for (const page of pages.slice(0, 2).filter((page) => !memory.pages.includes(page))) {
      isAlive(page, MOST_PATIENCE_MS);
    }
    remember({ pages: [...new Set([...pages, ...memory.pages])].slice(0, PAGES_KEPT) });
  }

  /** The server that we had is asked first, since it may only be our own link that failed. @param {number} run */
  async #findServer(run) {
    this.#state = "searching";
    const last = this.server;
    const others = [...new Set([...memory.pages, location.origin])].filter((page) => page !== last);
    const probes = [last, ...others].map(async (page, place) => {
      await pause(place && HEAD_START_MS + 30 * place);
      if (!(await isAlive(page, this.#patienceMs))) {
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
    await pause(found === null || found === last ? RETRY_MS : 0);
    if (run === this.#run) {
      this.#turnTo(found ?? last);
    }
  }

  /** @param {string} server */
  #turnTo(server) {
    [this.server, this.#seen, this.#echo, this.#quietSinceMs] = [server, "", 0, nowMs()];
  }

  /** @param {boolean} isOffline */
  #setOffline(isOffline) {
    if (isOffline !== this.isOffline) {
      this.isOffline = isOffline;
      this.#listener.onReach();
    }
  }
}

/** A heartbeat is null. @param {ReadableStream<BufferSource>} body @returns {AsyncGenerator<News | null>} */
async function* eventsOf(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const events = (rest + decoder.decode(read.value)).split("\n\n");
    rest = events.pop() ?? "";
    yield* events.map((text) => JSON.parse(text.replace(/^\w*:/, "") || "null"));
  }
}

/** A copy with one change, which shares all else. @param {any} whole @param {Change} change @returns {unknown} */
function changed(whole, [[key, ...path], value]) {
  if (key === undefined) {
    return value;
  }
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  copy[key] = changed(whole[key], [path, value]);
  return copy;
}

/** @param {string} page @param {number} patienceMs */
function isAlive(page, patienceMs) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), patienceMs);
  return fetch(`${page}/alive`, { signal: abort.signal }).then(
    (response) => response.ok,
    () => false,
  );
}

/** @param {number} delayMs */
function pause(delayMs) {
  return new Promise((resolve) => setTimeout(resolve, delayMs));
}
