// The admin API, as openapi.yaml describes it. Paths are relative, so the page also works behind a proxy's prefix.

const TOKEN = "custsync.admin-token";

export class ApiError extends Error {
  /** The status is 0 where no reply came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export const keepToken = (token) => sessionStorage.setItem(TOKEN, token);

async function call(path, options, read) {
  const headers = { ...options.headers, ...(hasToken() && { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` }) };
  try {
    const response = await fetch(`api/${path}`, { ...options, headers, cache: "no-store" });
    if (response.ok) return await read(response);
    const body = await response.json().catch(() => ({}));
    throw new ApiError(response.status, body.error ?? `The reply was HTTP ${response.status}.`);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0, "No answer came from the producer.");
  }
}

/** A slow reply has sent status 200 before it can know that it fails. */
async function json(response) {
  const body = await response.json();
  if (body.error) throw new ApiError(response.status, body.error);
  return body;
}

export const get = (path, signal) => call(path, { signal }, json);

export const getFile = (path) => call(path, {}, (response) => response.blob());

export function post(path, body = {}, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), signal }, json);
}
