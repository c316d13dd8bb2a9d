// Installs what the tests need from the operating system, while the build goes on.
import { findFirefox } from '../setup/firefox.mjs';
import { ensureSoftwareVulkan, ensureTestBrowser } from '../setup/system.mjs';

ensureSoftwareVulkan();
console.log(`Chromium: ${ensureTestBrowser()}`);
console.log(`Firefox: ${findFirefox() ?? 'none, so its test is skipped'}`);
