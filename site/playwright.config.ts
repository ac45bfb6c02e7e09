import { defineConfig } from "@playwright/test";
import { chromium } from "./tests/support/browsers.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  // build.sh reads the file, to say which tests were skipped.
  reporter: [["list"], ["junit", { outputFile: "../.tools/browser-tests.xml" }]],
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 45_000,
    locale: "en-GB",
    // Only the tests of offline use want one, and it would copy the site for each of the others.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
