// Draws report.html from the JSON inside it. A decoder's text enters the page only as text nodes.

/**
 * @typedef {{decoder: string, length: number, text: ?string, verdict?: string,
 *            reason?: string, unplaced?: boolean}} Answer
 * @typedef {{hex: string, at?: string, after?: string, seen: ?string, expected: ?string}} Sample
 * @typedef {{id: string, rank: number, decoder: string, verdict: string, title: string,
 *            class: ?string, count: number, bytes: string, input: string, standing?: string,
 *            also?: {decoder: string, id: string}[]}} Brief
 * @typedef {Brief & {witness: string, word?: string, mnemonics: string[],
 *            expected: ?string, expected_from: ?string, expected_source: string, pattern?: ?string,
 *            map?: ?{fields: string[], labels: (string | number)[]},
 *            answers: Answer[], samples: Sample[], release: string, command: string,
 *            report: string, expected_details?: string, claims?: string[][],
 *            faults?: {item: string, reason: string}[]}} CauseView
 * @typedef {{name: string, version: string, verdicts?: Record<string, number>}} Decoder
 * @typedef {{decoder: string, cause: string, mnemonics: string[]}} Gap
 * @typedef {{extension: string, mnemonics: string[], decoders: Gap[]}} Extension
 * @typedef {{seconds: number, formats: number, causes: number}} Moment
 * @typedef {{arch: string, strategy: string, seed: number, teasel: string, seconds: number,
 *            inputs: number, formats: number, findings: number, blaming_causes: number,
 *            decoders: Decoder[], assemblers: {name: string, version: string}[]}} Summary
 * @typedef {Node | string} Child
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{summary: Summary, ending: string, health: string,
 *         verdicts: {name: string, blames: boolean}[],
 *         history: Moment[], causes: (Brief | CauseView)[], coverage: Extension[], total: number}}
 */
const run = JSON.parse(byId("data").textContent ?? "");
const tested = run.summary.decoders.filter((decoder) => decoder.verdicts);
const search = /** @type {HTMLInputElement} */ (byId("search"));
const decoderFilter = /** @type {HTMLSelectElement} */ (byId("decoder"));
const intendedFilter = /** @type {HTMLInputElement} */ (byId("intended"));
const verdictFilter = /** @type {HTMLSelectElement} */ (byId("verdict"));

/** @param {string} tag @param {string} classes @param {Child[]} children */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {string} classes @param {() => void} action @param {Child[]} children */
function button(classes, action, ...children) {
  const element = make("button", classes, ...children);
  element.addEventListener("click", action);
  return element;
}

const grouped = (/** @type {number} */ number) => number.toLocaleString("en-US");

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 120 ? `${seconds.toFixed(1)} s` : `${grouped(Math.round(seconds / 60))} min`;

/** @param {string} verdict */
const blames = (verdict) => run.verdicts.some((known) => known.name === verdict && known.blames);

/** @param {string} verdict */
const badge = (verdict) => make("span", `badge ${blames(verdict) ? "blames" : verdict}`, verdict);

/** @param {Brief} cause */
const standingBadge = ({ standing }) =>
  standing ? [make("span", `badge ${standing === "new" ? "blames" : "reference"}`, standing), " "] : [];

/** A dispute is listed once, for all its decoders. @param {Brief} cause */
const partiesOf = (cause) => [cause, ...cause.also ?? []];

/** @param {Brief} cause @param {string} name */
const concerns = (cause, name) => partiesOf(cause).some(({ decoder }) => decoder === name);

// The overview

function drawHeader() {
  const { arch, strategy, seed, seconds, inputs, formats, findings } = run.summary;
  const bugs = run.summary.blaming_causes;
  const lenient = run.causes.filter((cause) => cause.class === "lenient").length;
  document.title = `${arch}: Teasel report`;
  byId("headline").textContent =
    `${arch}: ${bugs ? counted(bugs, "cause") : "no cause"} blame${bugs > 1 ? "" : "s"} a decoder` +
    (lenient ? `, ${grouped(lenient)} only as lenient` : "");
  byId("story").textContent =
    `The ${strategy} run (seed ${seed}) ${run.ending} after ${duration(seconds)}. ` +
    `It judged ${counted(inputs, "input")} in ${counted(formats, "format")}, ` +
    `and grouped ${counted(findings, "finding")} into ${counted(run.total, "cause")}. ${run.health}`.trim();
  const assemblers = run.summary.assemblers.map((assembler) => assembler.version);
  byId("tools").textContent = [`Teasel ${run.summary.teasel}`, ...assemblers].join(" · ");
}

/** @param {Decoder} decoder @param {string} verdict */
function verdictCell(decoder, verdict) {
  const findings = decoder.verdicts?.[verdict] ?? 0;
  if (!findings) return make("td", "quiet", "–");
  const causes = run.causes.filter(
    (cause) => concerns(cause, decoder.name) && cause.verdict === verdict).length;
  const choose = () => {
    setFilters(decoder.name, verdict);
    byId("filters").scrollIntoView({ block: "nearest" });
  };
  const cell = button(blames(verdict) ? "blames" : "", choose,
    grouped(causes), make("small", "", grouped(findings)));
  cell.title = `${decoder.name}, ${verdict}: ${counted(causes, "cause")}, ` +
    counted(findings, "finding");
  cell.setAttribute("aria-label", cell.title);
  return make("td", "", cell);
}

function drawVerdicts() {
  const names = run.verdicts.map((verdict) => verdict.name);
  const rows = tested.map((decoder) => make("tr", "",
    make("th", "", decoder.name, make("small", "", decoder.version)),
    ...names.map((name) => verdictCell(decoder, name))));
  byId("verdicts").append(
    make("thead", "", make("tr", "", make("td", ""), ...names.map((name) => make("th", "", name)))),
    make("tbody", "", ...rows));
}

/** @param {Extension} extension */
function coverageRow({ extension, mnemonics, decoders }) {
  const FEW = 8;
  const cells = tested.map(({ name }) => {
    const gap = decoders.find(({ decoder }) => decoder === name);
    if (!gap) return make("td", "quiet", "–");
    const link = make("a", "", grouped(gap.mnemonics.length));
    link.setAttribute("href", `#${gap.cause}`);
    link.title = `${name} lacks ${gap.mnemonics.join(" ")}`;
    return make("td", "", link);
  });
  const first = mnemonics.slice(0, FEW).join(" ");
  const rest = mnemonics.slice(FEW);
  return make("tr", "", make("th", "", extension), ...cells, make("td", "mono", rest.length
    ? make("details", "", make("summary", "", `${first} and ${rest.length} more`), rest.join(" "))
    : first));
}

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {"formats" | "causes"} key @param {string} label @param {string} classes */
function plot(key, label, classes) {
  const last = run.history[run.history.length - 1];
  const top = Math.max(1, ...run.history.map((moment) => moment[key]));
  const points = ["0,100", ...run.history.map((moment) =>
    `${100 * moment.seconds / (last.seconds || 1)},${100 - 100 * moment[key] / top}`)].join(" ");
  const picture = shape("svg", {
    viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
    "aria-label": `${label} over time, from 0 to ${last[key]}`,
  });
  picture.append(shape("polygon", { points: `${points} 100,100` }), shape("polyline", { points }));
  return make("figure", classes,
    make("figcaption", "", label, make("b", "", grouped(last[key]))), picture);
}

function drawPlots() {
  const last = run.history.at(-1);
  if (!last) {
    byId("plots").append(make("p", "quiet", "The run recorded no progress."));
    return;
  }
  byId("plots").append(
    plot("formats", "Formats", "formats"), plot("causes", "Causes that blame", "causes-found"),
    make("div", "axis", make("span", "", "0 s"), make("span", "", duration(last.seconds))));
}

// The difference between two texts

const WORD = /([%$#]?-?\w+|\*)/;

/** Sigils, case and the base of a number are only spelling. @param {string} spelt */
function meaning(spelt) {
  const word = spelt.replace(/^[%$#]/, "");
  const number = /^(-?)(0x[\da-f]+|\d+)$/i.exec(word);
  return number ? number[1] + BigInt(number[2]) : word.toLowerCase();
}

/**
 * The indexes of the words that lie outside a longest common subsequence.
 * @param {string[]} words @param {string[]} others
 */
function unmatched(words, others) {
  const common = [...words, ""].map(() => new Array(others.length + 1).fill(0));
  for (let i = words.length - 1; i >= 0; i--)
    for (let j = others.length - 1; j >= 0; j--)
      common[i][j] = words[i] === others[j]
        ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  const left = new Set();
  for (let i = 0, j = 0; i < words.length;) {
    if (words[i] === others[j]) [i, j] = [i + 1, j + 1];
    else if (j < others.length && common[i][j + 1] >= common[i + 1][j]) j++;
    else left.add(i++);
  }
  return left;
}

/** @param {string} text @param {?string | undefined} other @param {string} classes */
function marked(text, other, classes) {
  if (!other) return [text];
  const wordsOf = (/** @type {string} */ whole) =>
    whole.split(WORD).filter((_, index) => index % 2).map(meaning);
  const differing = unmatched(wordsOf(text), wordsOf(other));
  return text.split(WORD).map((piece, index) =>
    index % 2 && differing.has((index - 1) / 2) ? make("mark", classes, piece) : piece);
}

// One cause

/** @param {string | undefined} verdict */
const noText = (verdict) =>
  make("i", "quiet", verdict === "crash" || verdict === "hang" ? "no answer" : "invalid");

/** The answer to set beside the decoder's own. @param {CauseView} cause */
const referenceOf = ({ answers, expected_from: right }) =>
  answers.slice(1).find((answer) => answer.decoder === right) ??
  answers.find((answer) => answer.text && !answer.unplaced && answer.text !== answers[0].text);

/** @param {CauseView} cause */
function answerCards(cause) {
  const [own] = cause.answers;
  const reference = referenceOf(cause);
  const others = cause.answers.filter((answer) => answer !== own && answer !== reference);
  const lengths = new Set(cause.answers.map((answer) => answer.length).filter(Boolean));
  const cards = [own, reference, ...others].flatMap((answer) => {
    if (!answer) return [];
    const isRight = ["correct", "wrong-details"].includes(answer.verdict ?? "") ||
      answer.decoder === cause.expected_from;
    // Between right texts, a difference is only spelling.
    const rival = answer === reference && !cause.claims ? own : isRight ? undefined : reference;
    const version = run.summary.decoders.find(({ name }) => name === answer.decoder)?.version;
    return make("div", "answer",
      make("div", "who", make("b", "", answer.decoder), make("small", "", version ?? ""),
        answer.unplaced ? make("small", "", "at 0, alone") : "",
        badge(answer.verdict ?? "reference")),
      make("p", "text mono", ...answer.text === null
        ? [noText(answer.verdict)] : marked(answer.text, rival?.text, isRight ? "right" : "")),
      make("small", "", lengths.size > 1 && answer.length
        ? make("b", "", `${counted(answer.length, "byte")}: `) : "",
      answer === own && cause.claims ? "" : answer.reason ?? ""));
  });
  return make("div", "answers", ...cards);
}

/** @param {string} classes @param {string | number | undefined} label @param {string} text */
function labelled(classes, label, text) {
  const HUES = [215, 40, 150, 300, 185, 85, 260, 15];
  const isField = typeof label === "number";
  const element = make("span", `${classes} ${isField ? "field" : label ?? "unused"}`, text);
  if (isField) element.style.setProperty("--hue", `${HUES[label % HUES.length]}`);
  return element;
}

/** @param {CauseView} cause */
function bitDiagram({ witness, bytes, word, pattern, map }) {
  /** @param {string | number} label */
  const nameOf = (label) => typeof label === "number" ? map?.fields[label] ?? "" : label;
  const isTrigger = (/** @type {number} */ bit) => (pattern?.[bit] ?? "x") !== "x";
  const shown =
    word ? bytes : witness.slice(0, Math.max(bytes.length, (map?.labels.length ?? 0) / 4));
  const cells = (shown.match(/../g) ?? []).map((hex, index) => make("span", "byte",
    make("small", "", hex),
    ...[...parseInt(hex, 16).toString(2).padStart(8, "0")].map((digit, offset) => {
      const bit = 8 * index + offset;
      const label = map?.labels[bit];
      const cell = labelled(isTrigger(bit) ? "bit trigger" : "bit", label, digit);
      cell.title = [`bit ${word ? 8 * index + 7 - offset : bit}`,
        label === undefined ? "" : nameOf(label),
        isTrigger(bit) ? "trigger" : ""].filter(Boolean).join(", ");
      return cell;
    })));
  // As the manual draws it, so that no field is torn apart.
  if (word) cells.reverse();
  const keys = [...new Set(map?.labels)]
    .sort((one, other) => `${one}`.localeCompare(`${other}`, "en", { numeric: true }))
    .map((label) => labelled(typeof label === "number" ? "key mono" : "key", label, nameOf(label)));
  if (pattern) keys.push(make("span", "key trigger", "trigger: a flip ends this fault"));
  return [make("div", "bits", ...cells), make("div", "legend", ...keys)];
}

/** Each decoder's details, with the blamed one first. @param {CauseView} cause */
function claimTable({ answers, claims = [], faults = [] }) {
  const [names = [], ...decoders] = claims;
  const items = new Set(faults.map(({ item }) => item));
  /** @param {string} text @param {string | undefined} decoder */
  const cell = (text, decoder) => {
    const isRight = answers.some((one) => one.decoder === decoder && one.verdict !== "wrong-details");
    return make("td", "", ...text.split(/([^\s,=]+)/)
      .map((word) => items.has(word) ? make("mark", isRight ? "right" : "", word) : word));
  };
  return [
    make("div", "scroll", make("table", "samples claims",
      make("tr", "", ...names.map((name) => make("th", "", name))),
      ...decoders.map((row) => make("tr", "mono", ...row.map((text) => cell(text, row[0])))))),
    make("ul", "", ...faults.map(({ reason }) => make("li", "", reason))),
  ];
}

/** @param {CauseView} cause */
function sampleTable({ samples, verdict, claims }) {
  /** @param {string} text @param {?string} other @param {string} classes */
  const compared = (text, other, classes) => marked(text, claims ? null : other, classes);
  const unknown = () => make("i", "quiet", verdict === "accepts-invalid" ? "invalid" : "unknown");
  const rows = samples.map(({ hex, after, at, seen, expected }) => make("tr", "mono",
    make("td", "", hex, after ? ` after ${after}` : "", at ? ` at ${at}` : ""),
    make("td", "", ...seen === null ? [noText(verdict)] : compared(seen, expected, "")),
    make("td", "", ...expected === null ? [unknown()] : compared(expected, seen, "right"))));
  const names = ["bytes", "seen", "expected"].map((name) => make("th", "", name));
  return make("div", "scroll", make("table", "samples", make("tr", "", ...names), ...rows));
}

/** The clipboard's own interface is missing on a page served without TLS. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    document.addEventListener("copy", (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    return document.execCommand("copy");
  }
}

/** @param {CauseView} cause */
function actions(cause) {
  const status = make("span", "quiet");
  status.setAttribute("role", "status");
  /** @param {string} classes @param {string} what @param {string} text */
  const copier = (classes, what, text) => button(classes, async () => {
    status.textContent = await copy(text) ? `Copied the ${what}.` : "The browser refused to copy.";
  }, `Copy ${what}`);
  const link = make("a", "mono", `#${cause.id}`);
  link.setAttribute("href", `#${cause.id}`);
  link.title = "A link to this cause";
  return make("div", "actions", copier("primary", "bug report", cause.report),
    copier("", "command", cause.command), link, status);
}

/** @param {Brief | CauseView} cause */
function evidence(cause) {
  if (!("answers" in cause))
    return [make("p", "", "The page has no room for this cause's evidence. Run ",
      make("code", "", `teasel show DIR ${cause.id}`), ".")];
  /** @param {string} text @param {string} note */
  const heading = (text, note) => make("h3", "", text, make("small", "", note));
  const MOST_MNEMONICS = 12;
  const more = cause.mnemonics.length - MOST_MNEMONICS;
  const affected = cause.mnemonics.slice(0, MOST_MNEMONICS).join(", ") +
    (more > 0 ? ` and ${grouped(more)} more` : "");
  return [
    make("h3", "", "Answers on ", make("code", "", cause.input)), answerCards(cause),
    ...cause.claims ? [heading("Details", `expected: ${cause.expected_details}`), ...claimTable(cause)] : [],
    ...cause.expected && !cause.claims
      ? [heading("Expected", cause.expected_source), make("pre", "", cause.expected)] : [],
    ...cause.claims ? [] : [
      heading("Bits", cause.word ? `of the word ${cause.word}, highest first` : "in memory order"),
      ...bitDiagram(cause)],
    ...cause.samples.length
      ? [heading("More findings", affected && `in ${affected}`), sampleTable(cause)] : [],
    heading("Reproduce", `with ${cause.release}`), make("pre", "", cause.command),
    actions(cause),
  ];
}

/** The witness in one line, for skimming the list. @param {CauseView} cause */
function glimpse(cause) {
  const [own] = cause.answers;
  if (cause.claims)
    return make("span", "glimpse mono", make("span", "hex", cause.input), own.text ?? "",
      make("span", "arrow", "should have"), cause.expected_details ?? "");
  const right = cause.expected_from ? referenceOf(cause) : undefined;
  /** @param {Answer} answer */
  const size = ({ length }) =>
    cause.verdict === "wrong-length" ? ` (${counted(length, "byte")})` : "";
  const line = make("span", "glimpse mono", make("span", "hex", cause.input),
    ...own.text === null ? [noText(own.verdict)] : marked(own.text, cause.expected, ""), size(own));
  if (cause.verdict === "accepts-invalid") line.append(make("span", "arrow", "should be rejected"));
  else if (right && cause.expected)
    line.append(make("span", "arrow", "should be"), ...marked(cause.expected, own.text, "right"),
      size(right));
  return line;
}

/** @param {Brief | CauseView} cause */
function causeRow(cause) {
  const title = cause.title.split(/`([^`]+)`/).map((piece, index) =>
    index % 2 ? make("code", "", piece) : piece);
  const others = cause.also?.map(({ decoder }) => decoder).join(", ");
  const row = /** @type {HTMLDetailsElement} */ (
    make("details", blames(cause.verdict) ? "cause blames" : "cause", make("summary", "",
      make("span", "rank", `${cause.rank}`), badge(cause.verdict),
      make("span", "title", ...standingBadge(cause), make("b", "", cause.decoder), " ", ...title,
        ...others ? ["; also ", make("b", "", others)] : []),
      make("span", "count", counted(cause.count, "finding")),
      "answers" in cause ? glimpse(cause) : "")));
  row.id = cause.id;
  // Thousands of causes load quickly because only an opened one is drawn.
  const fill = () => {
    if (row.children.length === 1) row.append(make("div", "evidence", ...evidence(cause)));
  };
  row.addEventListener("click", fill);
  row.addEventListener("toggle", fill);
  const details = "answers" in cause
    ? [cause.word, ...cause.mnemonics, ...cause.answers.map((answer) => answer.text),
      ...cause.samples.flatMap(Object.values)] : [];
  const words = [...partiesOf(cause).flatMap(({ id, decoder }) => [id, decoder]), cause.verdict,
    cause.class, cause.standing, cause.title, cause.input, ...details];
  return { cause, row, fill, haystack: words.join(" ").toLowerCase() };
}

// The list

const entries = run.causes.map(causeRow);
const extensions = run.coverage.map((extension) => ({ extension, row: coverageRow(extension) }));

function applyFilters() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { cause, row, haystack } of entries)
    row.hidden = !((!decoderFilter.value || concerns(cause, decoderFilter.value)) &&
      (intendedFilter.checked || cause.standing !== "intended") &&
      ["", cause.verdict].includes(verdictFilter.value) &&
      words.every((word) => haystack.includes(word)));
  for (const section of [byId("blaming"), byId("lenient"), byId("others")])
    section.hidden = !section.querySelector(".cause:not([hidden])");
  const hiddenIds = new Set(entries.filter(({ row }) => row.hidden).map(({ cause }) => cause.id));
  for (const { extension, row } of extensions)
    row.hidden = extension.decoders.every(({ cause }) => hiddenIds.has(cause));
  byId("lacks").hidden = extensions.every(({ row }) => row.hidden);
  const shown = entries.filter(({ row }) => !row.hidden).length;
  byId("shown").textContent = shown || !entries.length
    ? `${grouped(shown)} of ${grouped(entries.length)}` : "No cause matches";
}

/** @param {string} decoder @param {string} verdict */
function setFilters(decoder, verdict) {
  search.value = "";
  decoderFilter.value = decoder;
  verdictFilter.value = verdict;
  applyFilters();
}

function openLinkedCause() {
  const id = location.hash.slice(1);
  const entry = entries.find(({ cause }) => partiesOf(cause).some((one) => one.id.startsWith(id)));
  if (!id || !entry) return;
  intendedFilter.checked ||= entry.cause.standing === "intended";
  if (entry.row.hidden) setFilters("", "");
  entry.fill();
  entry.row.open = true;
  entry.row.querySelector("summary")?.focus();
  entry.row.scrollIntoView();
}

/** @param {number} step */
function moveFocus(step) {
  const rows = [...document.querySelectorAll(".cause:not([hidden])")];
  const current = rows.findIndex((row) => row.contains(document.activeElement));
  rows[current < 0 ? 0 : current + step]?.querySelector("summary")?.focus();
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const isTyping = event.target === search || event.target instanceof HTMLSelectElement;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === search && event.key === "Enter") moveFocus(1);
  else if (!isTyping && event.key === "/") search.focus();
  else if (!isTyping && event.key === "j") moveFocus(1);
  else if (!isTyping && event.key === "k") moveFocus(-1);
  else return;
  event.preventDefault();
}

function drawList() {
  for (const { cause, row } of entries) {
    const section = cause.class === "lenient" ? "lenient" : cause.class ? "blaming" : "others";
    byId(section).querySelector(".causes")?.append(row);
  }
  const columns = ["extension", ...tested.map(({ name }) => name), "missing mnemonics"];
  byId("coverage").append(
    make("thead", "", make("tr", "", ...columns.map((name) => make("th", "", name)))),
    make("tbody", "", ...extensions.map(({ row }) => row)));
  decoderFilter.append(...tested.map(({ name }) => new Option(name)));
  verdictFilter.append(...run.verdicts.map(({ name }) => new Option(name)));
  byId("with-intended").hidden = !run.causes.some(({ standing }) => standing === "intended");
  const omitted = run.total - entries.length;
  byId("omitted").hidden = !omitted;
  byId("omitted").append(`The page has no room for the last ${counted(omitted, "cause")}. `,
    make("code", "", "teasel show DIR"), " lists them all.");
  byId("filters").addEventListener("input", applyFilters);
  byId("filters").addEventListener("change", applyFilters);
  byId("filters").addEventListener("reset", () => {
    intendedFilter.checked = false;
    setFilters("", "");
  });
  document.addEventListener("keydown", handleKey);
  window.addEventListener("hashchange", openLinkedCause);
  applyFilters();
  openLinkedCause();
}

function followTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const set = (/** @type {boolean} */ isDark) => { dataset.theme = isDark ? "dark" : "light"; };
  set(system.matches);
  system.addEventListener("change", () => set(system.matches));
  byId("theme").addEventListener("click", () => set(dataset.theme !== "dark"));
}

followTheme();
drawHeader();
drawVerdicts();
drawPlots();
drawList();
