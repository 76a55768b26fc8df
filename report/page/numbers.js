// Puts numbers into words.

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en-US");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds < 120 ? `${seconds.toFixed(1)} s` : `${grouped(Math.round(seconds / 60))} min`;
