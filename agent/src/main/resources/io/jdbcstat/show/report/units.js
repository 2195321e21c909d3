// Numbers as people read them. Durations come in milliseconds.

const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const THREE_DIGITS = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});
const COMPACT = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});
const UNKNOWN = "–";

const whole = (value) => WHOLE.format(value);
const count = (value) => value == null ? UNKNOWN : (value >= 1e6 ? COMPACT : WHOLE).format(value);
const decimal = (value) => value == null || value >= 1000 ? count(value) : THREE_DIGITS.format(value);
const plural = (value, noun) => `${whole(value)} ${noun}${value === 1 ? "" : "s"}`;
const megabytes = (bytes) => decimal(bytes / 1e6) + " MB";
const ratio = (part, all) => all > 0 ? part / all : 0;
const per = (amount, number) => number > 0 ? amount / number : null;
const distinct = (items) => [...new Set(items)];
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const most = (items, value) => items.reduce((max, item) => Math.max(max, value(item)), 0);
const instant = (iso) => iso.slice(0, 19).replace("T", " ") + " UTC";
const clock = (iso) => iso.slice(11, 16);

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
const about = (exact, text) => exact || text.startsWith("<") ? text : "≈" + text;
