// The tests, by topic. They run in one process, to share a browser.

import "./opening.js";
import "./answers.js";
import "./hints.js";
import "./correcting.js";
import "./layout.js";
import "./camera.js";
import "./installing.js";
import "./serving.js";
