// Serves a folder at a URL, as a static host would. Run on its own, it serves dist/ at the URL given.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const types = new Map([[".html", "text/html"], [".wasm", "application/wasm"], [".svg", "image/svg+xml"], [".js", "text/javascript"]]);

/** @type {(site: URL, folder: string) => Promise<import("node:http").Server>} */
export async function serve(site, folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", site);
    const name = pathname.slice(site.pathname.length) || "index.html";
    const isOurs = pathname.startsWith(site.pathname) && !name.includes("/");
    const body = isOurs && (await readFile(join(folder, name)).catch(() => false));
    response.writeHead(body ? 200 : 404, { "content-type": types.get(extname(name)) ?? "text/plain" }).end(body || "");
  }).listen(Number(site.port), site.hostname);
  await once(server, "listening");
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await serve(new URL(process.argv[2]), fileURLToPath(new URL("../../dist", import.meta.url)));
