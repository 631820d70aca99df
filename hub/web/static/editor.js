// As it comes, YASGUI asks outside hosts for completions and points at DBpedia. Here it knows only the hub.
const element = document.getElementById("editor");
const settings = JSON.parse(element.dataset.settings);
const endpoint = new URL(settings.endpoint, location).href;
const { Yasqe, Yasr } = Yasgui;

// YASGUI marks a prefix that is not declared as an error, though the hub would know it.
function declared(query) {
  const missing = Object.entries(settings.prefixes).filter(
    ([prefix]) => new RegExp(`\\b${prefix}:`).test(query) && !new RegExp(`PREFIX\\s+${prefix}:`, "i").test(query),
  );
  return missing.map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>\n`).join("") + query;
}

let terms;
const used = (kind) => async () => (await (terms ??= fetch(settings.terms).then((r) => r.json())))[kind];
const completers = {
  prefixes: () => Object.entries(settings.prefixes).map(([prefix, iri]) => `${prefix}: <${iri}>`),
  class: used("classes"),
  property: used("properties"),
};
for (const [name, get] of Object.entries(completers)) {
  Yasqe.forkAutocompleter(name, { name: `hub-${name}`, get, bulk: true, autoShow: true, persistenceId: null });
}
Yasqe.defaults.autocompleters = ["variables", ...Object.keys(completers).map((name) => `hub-${name}`)];
Yasqe.defaults.value = declared(settings.example);
Yasr.defaults.prefixes = settings.prefixes;

const yasgui = new Yasgui(element, {
  requestConfig: { endpoint },
  copyEndpointOnNewTab: false,
  endpointCatalogueOptions: { getData: () => [{ endpoint }] },
  persistenceId: `metahub ${endpoint}`,
  populateFromUrl: false,
});

// A link holds the query and nothing else, so that it cannot choose the endpoint.
const linkTo = (query) => `${location.origin}${location.pathname}?${new URLSearchParams({ query })}`;
if (settings.query && yasgui.getTab().getQuery() !== declared(settings.query)) {
  const tab = yasgui.getTab().getQuery() === Yasqe.defaults.value ? yasgui.getTab() : yasgui.addTab(true);
  tab.setQuery(declared(settings.query));
}
Yasgui.Tab.prototype.getShareableLink = function () {
  return linkTo(this.getQuery());
};
yasgui.on("query", (_, tab) => history.replaceState(null, "", linkTo(tab.getQuery())));

// An IRI in the data may be javascript: or data:. Only web links stay links.
new MutationObserver(() => {
  for (const link of element.querySelectorAll(".yasr_results a[href]")) {
    if (!["http:", "https:"].includes(link.protocol)) link.removeAttribute("href");
  }
}).observe(element, { childList: true, subtree: true });
