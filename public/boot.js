import init, * as islands from "./frontend.js";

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
