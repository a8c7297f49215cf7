import init, * as islands from "./frontend.js";

// The upload pages call these, so that no other page loads the Python parser or the reader of responses.
let checker;
const load = () => (checker ??= import("./checker.js").then(async (module) => (await module.default(), module)));
globalThis.loadChecker = async (contracts, task) => new (await load()).Checker(contracts, task);
globalThis.checkResponses = async (ids, bytes) => (await load()).check_responses(ids, bytes);

await init();
islands.hydrate();

// As a custom element, an island also wakes when a live region is replaced.
customElements.define(
  "leptos-island",
  class extends HTMLElement {
    connectedCallback() {
      islands[this.dataset.component](this);
      this.dataset.awake = "";
    }
  },
);
