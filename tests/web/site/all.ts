import { after, describe } from "node:test";

import { hostSite } from "./host";

const host = await hostSite();
// The harness reads this as it loads.
process.env.PAGE_URL = host.url;
const { stop } = await import("../harness");
const { mainPathTests } = await import("../main-paths");
const { siteTests } = await import("./site");

describe("the static site", () => {
  after(() => Promise.all([stop(), host.end()]));
  describe("the main paths", mainPathTests);
  if (process.env.BROWSER === "chromium") describe("with no server", siteTests);
});
