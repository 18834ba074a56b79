// The theme's search worker, made to overlook accents and word endings, and to know Greek letters
// by name. Its own script is named after the "?" of this one's address.

const QUERY = 2; // the theme's number for that kind of message
const SHORTEST = 5; // letters: a shorter root begins too many other words
const GREEK = {
  α: "alpha",
  β: "beta",
  γ: "gamma",
  δ: "delta",
  ε: "epsilon",
  θ: "theta",
  λ: "lambda",
  μ: "mu",
  π: "pi",
  σ: "sigma",
  τ: "tau",
  ω: "omega",
};

/** Spell a word in the one way that the index and the queries share. */
function fold(word) {
  const bare = word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter).replace(/^alfa/, "alpha");
}

/** Cut a word's ending off. The theme finds every word that begins with what is left. */
function root(word) {
  const folded = fold(word);
  if (Object.values(GREEK).includes(folded)) return folded;
  const stemmer = lunr.es?.stemmer ?? lunr.stemmer; // the Spanish one needs its accent back
  const stem = stemmer(new lunr.Token(folded.replace(/cion$/, "ción"))).toString();
  return folded.slice(0, Math.max(stem.replace(/i$/, "").length, SHORTEST)); // "polici", "polic"
}

// This listener comes first, so the theme's sees the changed query.
addEventListener("message", ({ data: message }) => {
  if (message.type === QUERY) message.data = message.data.replace(/[\p{L}\p{M}]+/gu, root);
});

importScripts(location.search.slice(1));

// Lunr merges the nodes of its index that have the same name. Its own names run letters and ids
// together, so digits make false matches, and a search that meets one finds nothing at all.
lunr.TokenSet.prototype.toString = function () {
  const letters = Object.keys(this.edges).sort();
  return `${this.final} ${letters.map((letter) => `${letter}:${this.edges[letter].id}`)}`;
};

const { run } = lunr.Pipeline.prototype;
lunr.Pipeline.prototype.run = function (tokens) {
  return run.call(this, tokens).map((token) => token.update(fold));
};
