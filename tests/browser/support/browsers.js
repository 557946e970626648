// Launches the system's headless browsers, without background networking, updates or telemetry.
// CHROMIUM and FIREFOX name executables to use instead of those on the PATH.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

function findExecutable(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM || findExecutable("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Returns a Puppeteer browser: Playwright needs WebDriver BiDi commands that Firefox ESR lacks. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    timeout: 120_000,
    defaultViewport: { width: 1280, height: 720 },
    executablePath: process.env.FIREFOX || findExecutable("firefox-esr", "firefox"),
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      "app.normandy.enabled": false,
      "app.update.enabled": false,
      "browser.region.network.url": "",
      "browser.safebrowsing.provider.mozilla.updateURL": "",
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "media.gmp-manager.updateEnabled": false,
      "network.captive-portal-service.enabled": false,
      "network.dns.forceResolve": "127.0.0.1",
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "toolkit.telemetry.enabled": false,
    },
  });
}
