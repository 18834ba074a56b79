// Reads [[tex, display], ...] as JSON and writes the HTML of each. Bad TeX is an error.
import { json } from "node:stream/consumers";
import katex from "katex";

const html = [];
for (const [tex, displayMode] of await json(process.stdin)) {
  try {
    html.push(katex.renderToString(tex, { displayMode, strict: "ignore" }));
  } catch (error) {
    console.error(`bad TeX in ${tex}\n${error.message}`);
    process.exit(1);
  }
}
process.stdout.write(JSON.stringify(html));
