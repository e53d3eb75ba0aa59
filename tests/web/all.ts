// One process runs every test, so that they share one browser and one server.

import { after, describe } from "node:test";

import { accessTests } from "./access";
import { battleTests } from "./battles";
import { editorTests } from "./editor";
import { fightTests } from "./fight";
import { gameTests } from "./games";
import { onlyMainPaths, stop } from "./harness";
import { keepingTests } from "./keeping";
import { libraryTests } from "./library";
import { listTests } from "./lists";
import { logicTests } from "./logic";
import { mainPathTests } from "./main-paths";
import { playTests } from "./play";
import { reportTests } from "./reports";
import { truthTests } from "./truth";
import { typingTests } from "./typing";
import { unitTests } from "./units";
import { upgradeTests } from "./upgrade";
import { viewTests } from "./views";

describe("the page", () => {
  after(stop);
  describe("the main paths", mainPathTests);
  if (onlyMainPaths) return;
  describe("its logic", logicTests);
  describe("a fight", fightTests);
  describe("a battle", battleTests);
  describe("lists, records and statuses", listTests);
  describe("the games", gameTests);
  describe("best play", playTests);
  describe("keeping and sharing", keepingTests);
  describe("the library", libraryTests);
  describe("what older releases stored", upgradeTests);
  describe("your own units", unitTests);
  describe("what it says", truthTests);
  describe("the other views", viewTests);
  describe("the ruleset editor", editorTests);
  describe("typing in the editor", typingTests);
  describe("HTML reports", reportTests);
  describe("access", accessTests);
});
