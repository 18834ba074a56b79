// Make a block of Python editable where it stands.

import { html } from "../dom.js";
import { t } from "../language.js";

const VENDOR = new URL("../../assets/editor/", import.meta.url).href;

/** The classes that the build's highlighter gives to Prism's kinds of token. */
/** @type {Record<string, string>} */
const CLASSES = {
  boolean: "kc",
  builtin: "nb",
  "class-name": "nc",
  comment: "c1",
  decorator: "nd",
  function: "nf",
  keyword: "k",
  number: "mi",
  operator: "o",
  punctuation: "p",
  string: "s2",
  "triple-quoted-string": "sd",
};

/** @type {(tokens: import("prismjs").TokenStream) => (Node | string)[]} */
function colour(tokens) {
  if (typeof tokens === "string") return [tokens];
  if (Array.isArray(tokens)) return tokens.flatMap(colour);
  return [html("span", { class: CLASSES[tokens.type] ?? "" }, ...colour(tokens.content))];
}

/** @type {(code: HTMLElement) => Promise<import("codejar").CodeJar>} */
export async function edit(code) {
  const page = /** @type {{Prism?: any}} */ (globalThis);
  page.Prism ??= { manual: true }; // or it would recolour the whole page
  await import(`${VENDOR}prism-core.min.js`);
  await import(`${VENDOR}prism-python.min.js`);
  /** @type {typeof import("codejar")} */
  const { CodeJar } = await import(`${VENDOR}codejar.js`);
  /** @type {typeof import("prismjs")} */
  const { tokenize, languages } = page.Prism;

  const highlight = () =>
    code.replaceChildren(...colour(tokenize(code.textContent, languages.python)));
  const editor = CodeJar(code, highlight, { tab: "    ", indentOn: /[:([{]$/, addClosing: false });
  code.removeAttribute("style");
  Object.assign(code, {
    role: "textbox",
    ariaMultiLine: "true",
    ariaLabel: t("Python code"),
    tabIndex: 0,
  });
  code.setAttribute("autocapitalize", "off");
  code.setAttribute("autocorrect", "off");
  return editor;
}
