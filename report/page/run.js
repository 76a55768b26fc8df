// The run, as src/report/page_data.c gives it.

import { byId } from "./dom.js";

/**
 * @typedef {{decoder: string, length: number, text: ?string, verdict?: string, reason?: string,
 *            cause?: ?string, unplaced?: boolean}} Answer
 * @typedef {{hex: string, at?: string, after?: string, seen: ?string, length: number,
 *            expected: ?string, expected_length: number}} Sample
 * @typedef {{aspect: string, item: string, should: string, reason: string}} Fault
 * @typedef {{id: string, decoder: string, verdict: string, title: string, class: ?string,
 *            count: number, bytes: string, input: string, mnemonics: string[], pattern?: ?string,
 *            standing?: string, also?: {decoder: string, id: string}[]}} Cause
 * @typedef {Cause & {witness: string, word?: string, examples: string[],
 *            spellings: Record<string, string>, expected: ?string, expected_from: ?string,
 *            expected_source: string,
 *            map?: ?{text: string, fields: string[], labels: (string | number)[]},
 *            answers: Answer[], samples: Sample[], release: string, command: string,
 *            report: string, expected_details?: string, claims?: string[][],
 *            faults?: Fault[]}} FullCause
 * @typedef {{name: string, version: string, settings: string[],
 *            verdicts?: Record<string, number>}} Decoder
 * @typedef {{decoder: string, cause: string, mnemonics: string[]}} Gap
 * @typedef {{extension: string, mnemonics: string[], decoders: Gap[]}} Extension
 * @typedef {{seconds: number, formats: number, causes: number}} Moment
 * @typedef {{arch: string, strategy: string, seed: number, teasel: string, seconds: number,
 *            inputs: number, formats: number, findings: number, blaming_causes: number,
 *            decoders: Decoder[], assemblers: {name: string, version: string}[]}} Summary
 * @typedef {{by_decoder: Record<string, Record<string, number>>, lenient: number,
 *            new: number}} Counts
 */

/**
 * @type {{summary: Summary, ending: string, health: string, history: Moment[],
 *         verdicts: {name: string, blames: boolean}[], causes: Cause[], total: number,
 *         counts: Counts, coverage: Extension[], word_sizes: number[]}}
 */
export const run = JSON.parse(byId("data").textContent ?? "");

export const tested = run.summary.decoders.filter((decoder) => decoder.verdicts);

export const hasBaseline = run.causes.some((cause) => cause.standing);

/** As a filter, it stands for every verdict that blames. */
export const ANY_BLAME = "blamed";

/** @param {string} verdict */
export const blames = (verdict) =>
  run.verdicts.some((known) => known.name === verdict && known.blames);

/** @param {string} verdict @param {string} filter A verdict, ANY_BLAME, or "" for all. */
export const verdictPasses = (verdict, filter) =>
  filter === ANY_BLAME ? blames(verdict) : !filter || verdict === filter;

/** @param {Record<string, number> | undefined} byVerdict @param {string} filter */
export const sumOf = (byVerdict, filter) => run.verdicts.reduce(
  (sum, { name }) => sum + (verdictPasses(name, filter) ? byVerdict?.[name] ?? 0 : 0), 0);

/** A dispute is listed once, for all its decoders. @param {Cause} cause */
export const partiesOf = (cause) => [cause, ...cause.also ?? []];

/** @param {Cause} cause @returns {cause is FullCause} */
export const hasEvidence = (cause) => "answers" in cause;

export const causeById = new Map(run.causes.flatMap(
  (cause) => partiesOf(cause).map(({ id }) => /** @type {const} */ ([id, cause]))));
