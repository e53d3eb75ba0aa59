// One process runs every test, so that they share one browser and one server.

import { after, describe } from "node:test";

import { editorTests } from "./editor";
import { fightTests } from "./fight";
import { stop } from "./harness";
import { keepingTests } from "./keeping";
import { logicTests } from "./logic";
import { reportTests } from "./reports";
import { viewTests } from "./views";

describe("the page", () => {
  after(stop);
  describe("its logic", logicTests);
  describe("a fight", fightTests);
  describe("keeping and sharing", keepingTests);
  describe("the other views", viewTests);
  describe("the ruleset editor", editorTests);
  describe("HTML reports", reportTests);
});
