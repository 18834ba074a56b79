// Python in a web worker. It starts on first use, and does one job at a time.

/** A call of a function in scripts/browser. */
/** @typedef {{module: string, name: string, options: Record<string, unknown>}} Job */
/** What a job reports: the share of Python that has loaded, or else what it has printed. */
/** @typedef {{loaded?: number, printed?: string, cut?: boolean}} News */

export class Stopped extends Error {}

/** @type {Worker | undefined} */
let worker;
/** @type {((error: Error) => void) | undefined} */
let abandon;

/** End the running job, if any. Nothing else interrupts Python, so the worker goes with it. */
export function stop(error = new Stopped()) {
  if (!abandon) return;
  worker?.terminate();
  abandon(error);
  worker = abandon = undefined;
}

/**
 * Stop the running job and do this one.
 * @type {(job: Job, listen: (news: News) => void) => Promise<any>}
 */
export function ask(job, listen) {
  stop();
  listen({ loaded: worker ? 1 : 0 });
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const mine = worker;
  return new Promise((resolve, reject) => {
    abandon = reject;
    mine.onerror = (event) => stop(new Error(event.message ?? "worker.js"));
    mine.onmessage = ({ data }) => {
      if (mine !== worker) return;
      if ("crash" in data) return stop(new Error(data.crash));
      if (!("result" in data)) return listen(data);
      abandon = undefined;
      resolve(JSON.parse(data.result));
    };
    mine.postMessage(job);
  });
}
