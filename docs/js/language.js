// Words and numbers in the page's language.

/** The build translates every literal that is passed to `t`. @type {Record<string, string>} */
const strings = JSON.parse(document.getElementById("strings")?.textContent ?? "{}");

/** Translate a text and fill its `{holes}`. */
export function t(/** @type {string} */ text, /** @type {Record<string, string>} */ holes = {}) {
  return (strings[text] ?? text).replace(/\{(\w+)\}/g, (hole, name) => holes[name] ?? hole);
}

/** @type {Map<number | undefined, Intl.NumberFormat>} */
const formats = new Map();

/** Write a number with so many decimals, or else with as many as it needs. */
export function number(
  /** @type {number} */ value,
  /** @type {number | undefined} */ decimals = undefined,
) {
  const format =
    formats.get(decimals) ??
    new Intl.NumberFormat(document.documentElement.lang, {
      minimumFractionDigits: decimals ?? 0,
      maximumFractionDigits: decimals ?? 8,
      signDisplay: "negative",
    });
  formats.set(decimals, format);
  return format.format(value).replace("-", "−").replaceAll(thousandsMark, thousands);
}

// Where the decimal mark is a comma, the rest of the site parts thousands with a thin space.
const thousandsMark = (1e4).toLocaleString(document.documentElement.lang).charAt(2);
const thousands = thousandsMark === "." ? "\u202f" : thousandsMark;
