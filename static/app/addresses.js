// Where this release lies: <scope>releases/<id>/. Several apps can share a host, so stores are named after the scope.
export const ROOT = new URL("../../", import.meta.url).href;
export const SCOPE = new URL("../../", ROOT).href;
export const RELEASE = ROOT.split("/").at(-2);
export const HOME = `${SCOPE}play/`;
export const rootOf = (release) => `${SCOPE}releases/${release}/`;
export const storageKey = (name) => `${name} ${SCOPE}`;
