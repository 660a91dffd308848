/**
 * What the server sends. `views/` in the Python package makes these, and all text in them is
 * already in the viewer's language.
 *
 * @typedef {string} Tile A colour and a design, such as `r4`, or `**`.
 * @typedef {string} Cell A row and a column, such as `-1,2`.
 * @typedef {Record<Cell, Tile>} Grid
 * @typedef {{text: string, style: string, hasTiles?: boolean}} Line
 * @typedef {{title: string, grid: Grid, faulty: Cell[], note: string}} Card
 * @typedef {{leftMs: number | null, elapsedMs: number | null}} Timer
 */

/**
 * @typedef {object} Choice A button, or an item of a menu.
 * @property {string} label
 * @property {string} do
 * @property {string} text The intent's argument.
 * @property {string} [value] A setting's present value.
 * @property {string} [about] What to know before picking one of its items.
 * @property {boolean} [isUsual] Whether Enter picks it.
 * @property {Choice[]} [items] A menu to open instead.
 * @property {{question: string, about: string, no: string}} [ask] To confirm first.
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} isYou
 * @property {string} roles
 * @property {string} headStart A mark for beside the name, or nothing.
 * @property {Line | null} status Null while they are building.
 * @property {boolean} leads
 * @property {number} placed
 * @property {Cell[]} silhouette
 * @property {number} total
 * @property {number} place It counts from 0, at a score.
 * @property {string} points The total, in words.
 * @property {boolean} isInRound
 * @property {{time: string, stick: number, tokens: number, points: number} | null} sum
 */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string} progress
 * @property {Player[]} players
 * @property {number} freeSeats
 * @property {number} handSize
 * @property {number} target
 * @property {{points: number, isTaken: boolean}[]} sticks
 * @property {string} alarm Why the last minute has begun, if it has.
 * @property {[name: string, text: string][]} chat
 */

/**
 * @typedef {object} Building
 * @property {string} round
 * @property {Tile[]} hand Every tile, whether it is placed or not.
 * @property {Grid} grid The server's copy, which lags behind the page's.
 * @property {number} tokens
 * @property {boolean} isFrozen
 * @property {boolean} awaitsClaim
 * @property {Cell[]} faulty
 * @property {Tile[]} misfits
 * @property {Cell[]} lift
 * @property {Grid} lay What a hint says to take back, or else to lay.
 * @property {boolean} hasHints
 * @property {Cell[]} places Where the chosen tile would fit.
 */

/**
 * @typedef {{place: number, name: string, figures: string[], isYou: boolean}} Standing
 * @typedef {{title: string, note: string, heads: string[], rows: Standing[]}} Standings
 * @typedef {{title: string, names: string[], isYours: boolean, awaited: string}} Seating
 * @typedef {{headline: string, names: string[]}} Podium
 * @typedef {{standings: Standings, entrants: string, seating: Seating[], podium: Podium | null}} Tournament
 * @typedef {{line: Line, invitation: Choice | null, podium: Podium | null, tournament: Tournament | null, standings: Standings}} Evening
 */

/**
 * @typedef {object} SeatView
 * @property {"lobby" | "countdown" | "race" | "watching" | "score" | "lesson" | "practice" | "practised"} stage
 * @property {string} name
 * @property {string} player
 * @property {string} tableName
 * @property {string} game
 * @property {string} entry
 * @property {number} headStart
 * @property {string} daily
 * @property {Choice | null} summons Gets a player ready at their table, from their practice.
 * @property {Evening | null} evening
 * @property {string} moment
 * @property {number} acknowledged
 * @property {Table} table
 * @property {Line | null} status
 * @property {Line | null} trouble
 * @property {string[]} notes What must not be missed, for as long as it holds.
 * @property {string} headline
 * @property {{number: number, line?: Line | null, isAlert?: boolean, isChat?: boolean, choice?: Choice}[]} told
 * @property {Building | null} building
 * @property {{title: string, detail: string, about?: string, share?: string, ranking?: Standings} | null} practice
 * @property {Card[]} cards
 * @property {string[][]} rules In a lobby, the name and the value of each.
 * @property {Choice[]} buttons
 * @property {Choice[]} menu
 */

/**
 * @typedef {{stage: "finding", status: Line | null, buttons: Choice[]}} Finding
 * @typedef {{stage: "namesake", key: string, question: string, about: string, yes: string, no: string}} Namesake
 * @typedef {SeatView | Finding | Namesake | {stage: "gone", why: string}} StageView
 * @typedef {StageView & {language: string, session: string, pages: string[]}} View
 */

/**
 * @typedef {[(string | number)[], unknown]} Change A path into the view, and what is now there.
 * @typedef {{now: number, seen: string, timer: Timer | null, changes: Change[]}} News
 */

/**
 * @typedef {object} Welcome
 * @property {string} language
 * @property {string} languageName
 * @property {boolean} needsCode
 * @property {number} longestName
 * @property {number} longestChat
 * @property {Record<string, string>} labels
 * @property {Record<Tile, string>} tiles
 * @property {Record<string, string>} designs
 * @property {string[]} spots
 * @property {string[]} tilesLeft What Done says, by how many tiles are still in hand.
 * @property {[text: string, hasExample: boolean][]} rules
 * @property {string[]} gestures
 * @property {[key: string, job: string][]} keys
 * @property {{name: string, label: string, about: string} | null} bundle
 */

/**
 * What the page sends. `call.py` reads it.
 *
 * @typedef {object} Intent
 * @property {number} number
 * @property {string} do
 * @property {string} text
 * @property {number} tapped
 * @property {string} moment
 * @property {string} session
 */

export {};
