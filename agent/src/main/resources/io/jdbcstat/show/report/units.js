// Numbers as people read them. Durations come in milliseconds.

const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const THREE_DIGITS = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});
const COMPACT = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});
const UNKNOWN = "–";

const whole = (value) => WHOLE.format(value);
const count = (value) => value == null ? UNKNOWN : (value >= 1e6 ? COMPACT : WHOLE).format(value);
const decimal = (value) => value == null || value >= 1000 ? count(value) : THREE_DIGITS.format(value);
const plural = (value, noun) => `${whole(value)} ${noun}${Math.round(value) === 1 ? "" : "s"}`;
const megabytes = (bytes) => decimal(bytes / 1e6) + " MB";
const ratio = (part, all) => all > 0 ? part / all : 0;
const per = (amount, number) => number > 0 ? amount / number : null;
const distinct = (items) => [...new Set(items)];
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const most = (items, value) => items.reduce((max, item) => Math.max(max, value(item)), 0);
const instant = (iso) => iso.slice(0, 19).replace("T", " ") + " UTC";

const DAY_NAME = new Intl.DateTimeFormat("en-GB", {day: "numeric", month: "short", timeZone: "UTC"});

/** With seconds only if it has some. */
const timeOfDay = (ms) => new Date(ms).toISOString().slice(11, 19).replace(/:00$/, "");

/** A moment on an axis, where midnight reads as its day. */
function tickText(ms, withDay = false) {
  const time = timeOfDay(ms);
  return withDay ? `${DAY_NAME.format(ms)} ${time}` : time === "00:00" ? DAY_NAME.format(ms) : time;
}

/** The end has no date if that is the start's. */
function spanText({from, to}, inFull = true) {
  const day = (ms) => inFull ? new Date(ms).toISOString().slice(0, 10) : DAY_NAME.format(ms);
  return `${day(from)} ${timeOfDay(from)} to ${day(to) === day(from) ? "" : day(to) + " "}${timeOfDay(to)}${inFull ? " UTC" : ""}`;
}

function percent(share) {
  return share > 0 && share < 0.001 ? "<0.1%" : (share * 100).toFixed(share >= 0.0995 || share === 0 ? 0 : 1) + "%";
}

function duration(ms) {
  if (ms == null) return UNKNOWN;
  if (ms === 0) return "0";
  const [unit, size] = ms < 0.9995 ? ["µs", 0.001] : ms < 999.5 ? ["ms", 1] : ms < 120e3 ? ["s", 1e3]
    : ms < 7200e3 ? ["min", 60e3] : ms < 172800e3 ? ["h", 3600e3] : ["d", 86400e3];
  return `${THREE_DIGITS.format(ms / size)} ${unit}`;
}

/** Marks a figure that is an estimate. */
const about = (exact, text) => exact || text === UNKNOWN || text.startsWith("<") ? text : "≈" + text;

/** Likewise for a sum, which is a lower bound where its figures are `partial`. */
const bounded = ({exact, partial}, text) => partial && text !== UNKNOWN ? "≥" + text.replace(/^<.*%/, "0%") : about(exact, text);
