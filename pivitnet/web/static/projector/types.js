/** What a projector is sent. `views/projector.py` makes it. */

/** @import {Card, Line, Podium, Seating, Standings, Table} from "../types.js" */

/**
 * @typedef {object} Race
 * @property {Table} table
 * @property {Line} status
 * @property {string} round
 * @property {string} clock
 * @property {boolean} isBuilding
 * @property {(Card & {name: string})[]} grids None of a round in play, unless the server is live.
 */

/**
 * @typedef {object} Party
 * @property {string} title
 * @property {{text: string, stick: number} | null} claim For a few seconds after it.
 * @property {{headline: string, how: string, plan: string, names: string[]} | null} invitation
 * @property {boolean} isFinal Whether the first card is the final, which gets most of the room.
 * @property {boolean} isGathering Whether nothing has been played yet.
 * @property {(Race | Seating)[]} cards
 * @property {Podium | null} podium
 * @property {Standings} standings
 * @property {{modules: string[], title: string, name: string} | null} wifi
 * @property {{modules: string[], title: string, address: string, code: string, how: string} | null} scan
 * @property {string[]} waysIn
 * @property {string[]} pages
 */

export {};
