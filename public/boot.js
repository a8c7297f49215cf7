import init, * as islands from "./frontend.js";

// The upload page calls this, so that no other page loads the Python parser.
let checker;
globalThis.loadChecker = async (contracts, task) => {
  checker ??= import("./checker.js").then(async (module) => (await module.default(), module));
  return new (await checker).Checker(contracts, task);
};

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
