import init, * as islands from "./frontend.js";

// Islands call these, so that only the pages that need one of the other modules load it.
const modules = {};
const load = (name) => (modules[name] ??= import(`./${name}.js`).then(async (module) => (await module.default(), module)));
globalThis.loadChecker = async (contracts, task) => new (await load("checker")).Checker(contracts, task);
globalThis.checkResponses = async (ids, bytes) => (await load("checker")).check_responses(ids, bytes);
globalThis.verifyReceipt = async (key, receipt) => (await load("verifier")).verify_receipt(key, receipt);

const workbench = document.getElementById("workbench");
if (workbench) load("workbench").then((module) => module.mount(workbench));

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
