/** The half-built grid as the browser keeps it, and sends it with every call. */

/** @import {Grid} from "../types.js" */
/** @import {Steps} from "./editor.js" */

import { isTile } from "../tiles.js";
import { isInReach } from "./cells.js";

/** @typedef {{round: string, grid: Grid}} Draft */

const HAND_SIZE = 24;
const LONGEST_ROUND_ID = 200;

/**
 * What can be saved of a stored draft. One that a server refused would make every Join fail.
 * @param {Draft | null} draft @returns {Draft | null}
 */
export function mended(draft) {
  if (typeof draft?.round !== "string" || draft.round.length > LONGEST_ROUND_ID) {
    return null;
  }
  const placed = Object.entries(draft.grid ?? {});
  const sound = placed.filter(([cell, tile]) => isInReach(cell) && isTile(tile));
  return { round: draft.round, grid: Object.fromEntries(sound.slice(0, HAND_SIZE)) };
}

/** What can be used of a stored undo and redo. @param {Steps | null} steps @returns {Steps} */
export function mendedSteps(steps) {
  const sound = (/** @type {Steps["undo"] | undefined} */ list) =>
    Array.isArray(list) ? list.filter((then) => then?.grid && isInReach(String(then.cursor))) : [];
  return { undo: sound(steps?.undo), redo: sound(steps?.redo) };
}
