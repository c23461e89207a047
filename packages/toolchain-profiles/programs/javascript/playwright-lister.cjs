// A reporter for `--list`, which writes the errors of loading, if any, once Playwright has reached its end.
"use strict";
const { writeFileSync } = require("node:fs");
const settings = require("./settings.json");

const errors = [];
module.exports = class {
  onError({ message, stack, value }) {
    errors.push(stack?.includes(message) ? stack : [message ?? value, stack].join("\n"));
  }

  onEnd() {
    writeFileSync(settings.unloaded, errors.join("\n\n"));
  }
};
