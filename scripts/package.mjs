// Turns Trunk's output into the static site and the single file, each locked to its own origin.
// Usage: node scripts/package.mjs TRUNK_OUTPUT DESTINATION
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [source, destination] = process.argv.slice(2);

/** @param {string} extension */
function built(extension) {
  const name = readdirSync(source).find((file) => file.endsWith(extension));
  if (!name) throw new Error(`${source} has no ${extension} file`);
  return { name, bytes: readFileSync(join(source, name)) };
}

/** @type {(html: string, pattern: RegExp, text: string) => string} */
function replace(html, pattern, text) {
  if (!pattern.test(html)) throw new Error(`the page has no ${pattern}`);
  return html.replace(pattern, () => text);
}

/**
 * Adds a policy that allows the page's own inline code, blob workers and `extra`, and nothing else.
 * @type {(html: string, extra: string[]) => string}
 */
function secure(html, extra) {
  /** @param {RegExp} pattern */
  const hashes = (pattern) =>
    [...html.matchAll(pattern)].map(([, code]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`).join(" ");
  const policy = [
    "default-src 'none'",
    `script-src 'wasm-unsafe-eval' ${hashes(/<script id="\w+">(.*?)<\/script>/gs)}`,
    `style-src ${hashes(/<style[^>]*>(.*?)<\/style>/gs)}`,
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
    ...extra,
  ];
  const charset = '<meta charset="utf-8" />';
  return replace(html, /<meta charset="utf-8" ?\/?>/, `${charset}<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`);
}

const [page, bindings, wasm, icon] = [".html", ".js", ".wasm", ".svg"].map(built);

// With the bindings in the page, starting a worker never needs the network.
const site = replace(page.bytes.toString(), /<script id="bindings".*?<\/script>/s, `<script id="bindings">${bindings.bytes}</script>`);

const boot = `
  const text = atob(document.getElementById("module").textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  wasm_bindgen({ module_or_path: bytes });`;
const embedded = `<script type="application/wasm" id="module">${wasm.bytes.toString("base64")}</script><script id="boot">{${boot}}</script>`;
const iconLink = `<link rel="icon" href="data:image/svg+xml;base64,${icon.bytes.toString("base64")}" />`;
const single = replace(replace(site, /<link rel="icon".*?>/, iconLink), /<script id="boot">.*?<\/script>/s, embedded);

rmSync(destination, { recursive: true, force: true });
for (const { name } of [wasm, icon]) cpSync(join(source, name), join(destination, name));
writeFileSync(join(destination, "index.html"), secure(site, ["connect-src 'self'", "img-src 'self'"]));
writeFileSync(join(destination, "costcast.html"), secure(single, ["img-src data:"]));
