// Cutting a sentence into what can be selected. Offsets count code points, as the server's do.

const UNSPACED = /[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;

function boundaries(text, granularity) {
  let at = 0;
  const segments = new Intl.Segmenter(undefined, { granularity }).segment(text);
  return new Set([0, ...Array.from(segments, ({ segment }) => (at += [...segment].length))]);
}

/**
 * The whole text in pieces, of which those that are `selectable` are words, or letters.
 * Words are the tagger's tokens, but the browser's where a script has no spaces.
 * No piece cuts an emoji or parts an accent from its letter, unless one of `edges` does.
 */
export function piecesOf({ text, tokens }, edges, byLetter) {
  const points = [...text];
  const [letters, words] = [boundaries(text, "grapheme"), boundaries(text, "word")];
  const tokenEdges = new Set(tokens.flat());
  const isUnspaced = (at) => UNSPACED.test(points[at - 1] ?? "") && UNSPACED.test(points[at] ?? "");
  const isCut = (at) => byLetter || (isUnspaced(at) ? words : tokenEdges).has(at);
  const cuts = [...new Set([0, points.length, ...edges, ...[...letters].filter(isCut)])];
  return cuts
    .sort((a, b) => a - b)
    .slice(1)
    .map((end, index) => {
      const [start, text] = [cuts[index], points.slice(cuts[index], end).join("")];
      const isInToken = tokens.some(([first, stop]) => first < end && start < stop);
      return { start, end, text, selectable: isInToken && text.trim() !== "" };
    });
}

export const slice = (text, start, end) => [...text].slice(start, end).join("");

export const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** What is left of `[start, end]` pairs outside these stretches. */
export function without(pairs, stretches) {
  const cut = (left, { start, end }) =>
    left.flatMap(([a, b]) => [[a, Math.min(b, start)], [Math.max(a, end), b]]).filter(([a, b]) => a < b);
  return stretches.reduce(cut, pairs);
}
