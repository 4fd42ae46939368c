// Parts of the page that the first screens don't need, such as the table. Each is fetched when it is first wanted.

import { redraw } from "./app.js";
import { WAITING } from "./screens/welcome.js";

/** @import {Route, Screen} from "./app.js" */

/** @template Module */
export class Part {
  /** @param {() => Promise<Module>} load */
  constructor(load) {
    this.load = load;
    /** @type {Promise<void> | null} */ this.fetching = null;
    /** @type {Module | null} */ this.module = null;
  }

  /** A browser never asks again for a module that didn't come, so boot.js then loads the whole page again. */
  fetch() {
    this.fetching =
      this.fetching ||
      new Promise((done) => {
        const take = (/** @type {Module} */ module) => {
          this.module = module;
          redraw();
          done();
        };
        this.load().then(take, () => dispatchEvent(new Event("file-lost")));
      });
    return this.fetching;
  }

  /**
   * A screen of this part, or the wait for it.
   * @param {unknown} key
   * @param {(module: Module) => Screen} make
   * @returns {Route}
   */
  route(key, make) {
    const { module } = this;
    this.fetch();
    return module ? [key, () => make(module)] : WAITING;
  }
}
