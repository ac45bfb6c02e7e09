// Retakes the pictures in docs/images. After ./build.sh, in site/: npx playwright test -c screenshots.config.ts
import { defineConfig } from "@playwright/test";
import tests from "./playwright.config.ts";

export default defineConfig(tests, { testMatch: "screenshots.ts" });
