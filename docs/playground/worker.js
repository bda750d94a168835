// Python's thread: it loads Pyodide and the library from this site, then answers requests.

async function load() {
  const manifest = await (await get("runtime/manifest.json")).json();
  reportDownloads(manifest.bytes);
  const folder = new URL(`runtime/${manifest.pyodide}/`, import.meta.url).href;
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const [python, source, ...archives] = await Promise.all([
    loadPyodide({ indexURL: folder, stdin: () => null }),
    get("host.py").then((response) => response.text()),
    ...manifest.archives.map(async (name) => (await get(`runtime/${name}`)).arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  python.FS.writeFile(`${extractDir}/host.py`, source);
  return python.runPython(
    "import importlib; importlib.invalidate_caches(); import host; host.Host().answer",
  );
}

async function get(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} did not load (${response.status}).`);
  return response;
}

// Pyodide has no progress callback, so count what passes through fetch.
function reportDownloads(total) {
  const original = fetch;
  let loaded = 0;
  const count = ({ length }) => postMessage({ progress: (loaded += length) / total });
  self.fetch = async (...request) => {
    const response = await original(...request);
    if (!response.ok) postMessage({ fatal: `${response.url} did not load (${response.status}).` });
    response.clone().body.pipeTo(new WritableStream({ write: count })).catch(fail);
    return response;
  };
}

function fail(error) {
  postMessage({ fatal: error.message ?? String(error) });
}

const ready = load();
ready.then(() => postMessage({ ready: true }), fail);

onmessage = ({ data: { request, file } }) =>
  ready
    .then((answer) => postMessage({ reply: file ? answer(request, file) : answer(request) }))
    .catch(fail);
