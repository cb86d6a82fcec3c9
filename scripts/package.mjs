// Turns Trunk's output into the static site and the single file, each locked to its own origin.
// Usage: node scripts/package.mjs TRUNK_OUTPUT DESTINATION
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [source, destination] = process.argv.slice(2);

/** @param {string | Buffer} content */
const sha256 = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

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
 * Adds a policy that allows the page's own inline code and `extra`, and nothing else.
 * @type {(html: string, extra: string[]) => string}
 */
function secure(html, extra) {
  /** @param {RegExp} pattern */
  const hashes = (pattern) =>
    [...html.matchAll(pattern)].map(([, code]) => `'${sha256(code)}'`).join(" ");
  const policy = [
    "default-src 'none'",
    `script-src 'wasm-unsafe-eval' ${hashes(/<script id="\w+">(.*?)<\/script>/gs)}`,
    `style-src ${hashes(/<style[^>]*>(.*?)<\/style>/gs)}`,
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

const installation = `<link rel="manifest" href="manifest.webmanifest" /><script id="offline">navigator.serviceWorker?.register("offline.js").catch(() => {});</script></head>`;
const hostedPolicy = ["connect-src 'self'", "img-src 'self'", "manifest-src 'self'", "worker-src 'self' blob:"];
const hosted = {
  "index.html": secure(replace(replace(site, /<link rel="icon".*?>/, '<link rel="icon" href="icon.svg" />'), /<\/head>/, installation), hostedPolicy),
  [wasm.name]: wasm.bytes,
  "icon.svg": icon.bytes,
  "manifest.webmanifest": readFileSync("public/manifest.webmanifest"),
};
const files = Object.fromEntries(Object.entries(hosted).map(([name, content]) => [name === "index.html" ? "./" : name, sha256(content)]));
const release = JSON.stringify({ version: sha256(JSON.stringify(files)), files });
const others = {
  "offline.js": replace(readFileSync("public/offline.js", "utf8"), /\{ version: .*\}/, release),
  "costcast.html": secure(single, ["img-src data:", "worker-src blob:"]),
};

rmSync(destination, { recursive: true, force: true });
mkdirSync(destination, { recursive: true });
for (const [name, content] of Object.entries({ ...hosted, ...others })) writeFileSync(join(destination, name), content);
