// Serves dist/ at the given URL, as a static host would under a sub-path.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const site = new URL(process.argv[2]);
const types = new Map([[".html", "text/html"], [".wasm", "application/wasm"], [".svg", "image/svg+xml"]]);

createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", site);
  const name = pathname.slice(site.pathname.length) || "index.html";
  const isOurs = pathname.startsWith(site.pathname) && !name.includes("/");
  const body = isOurs && (await readFile(new URL(`../../dist/${name}`, import.meta.url)).catch(() => false));
  response.writeHead(body ? 200 : 404, { "content-type": types.get(extname(name)) ?? "text/plain" }).end(body || "");
}).listen(Number(site.port), site.hostname);
