// What is chosen, typed, pasted or dropped, as a file to open.

/** Nothing but an address. */
const ADDRESS = /^((https?|ftp|file|blob|data):|www\.)\S+$/i;
/** A link to puzz.link or to Simon Tatham's game holds its puzzle. */
const PUZZLE_LINK = /\?tents\/|tents\.html#/;

/**
 * @param {string | undefined} text
 * @throws When it is the address of something else.
 */
export function ofText(text = "") {
  if (ADDRESS.test(text.trim()) && !PUZZLE_LINK.test(text)) {
    throw new Error("that is an address, and this page fetches nothing: save or copy the picture itself");
  }
  return text.trim() ? new File([text], "puzzle.txt") : undefined;
}

/**
 * @param {DataTransfer | null} data
 * @throws When it is a folder, or as `ofText`.
 */
export function ofTransfer(data) {
  const first = [...(data?.items ?? [])].find(({ kind }) => kind === "file");
  if (first?.webkitGetAsEntry()?.isDirectory) throw new Error("that is a folder: open it, and take one picture");
  return data?.files[0] ?? ofText(data?.getData("text/plain") || data?.getData("text/uri-list"));
}
