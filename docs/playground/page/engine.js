// The page's end of the worker.
import { proxy, wrap } from "comlink";

export function startEngine(onProgress) {
  const worker = new Worker("worker.js", { type: "module" });
  const remote = wrap(worker);
  const ready = new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "worker.js did not load"));
    remote.start(proxy(onProgress)).then(resolve, reject);
  });
  async function ask(request, ...values) {
    await ready;
    const answer = await remote.answer(request, ...values);
    if (answer?.error) throw new Error(answer.error);
    return answer;
  }
  return { ready, ask };
}
