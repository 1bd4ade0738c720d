const picker = document.querySelector("select"), table = document.querySelector("table");
const asked = () => [...new Set(new URLSearchParams(location.hash.slice(1)).get("codes")?.split(","))].filter(Boolean);
const choose = stems => location.hash = `codes=${stems}`;

function showChoice(stems) {
  const others = [...codes].filter(([stem]) => !stems.includes(stem)).map(([stem, {name}]) => new Option(name, stem));
  others.sort((a, b) => a.text.localeCompare(b.text, "en", {numeric: true}));
  picker.replaceChildren(new Option("Choose a code", ""), ...others);
  document.querySelector("#chosen").replaceChildren(...stems.map(stem => {
    const {name} = codes.get(stem), button = html("button", {"aria-label": `Remove ${name}`}, `${name} ✕`);
    button.addEventListener("click", () => choose(stems.filter(other => other !== stem)));
    return button;
  }));
  const missing = asked().length - stems.length;
  document.querySelector("#hint").textContent = (missing ? `This site lacks ${missing} of the codes in the link. ` : "")
    + (stems.length < 2 ? "Choose two or more codes here, or tick them in the list of all codes." : "");
}

function show() {
  const stems = asked().filter(stem => codes.has(stem)), chosen = stems.map(stem => codes.get(stem));
  showChoice(stems);
  table.hidden = !chosen.length;
  table.tHead.replaceChildren(html("tr", {}, html("td", {}),
    ...stems.map((stem, at) => html("th", {}, html("a", {href: `${stem}.html`}, chosen[at].name)))));
  const cell = ([text, remark]) => html("td", {}, text, " ", html("small", {}, remark));
  table.tBodies[0].replaceChildren(...Object.keys(chosen[0]?.values ?? {}).map(term =>
    html("tr", {}, html("th", {scope: "row"}, term), ...chosen.map(code => cell(code.values[term])))));
  fitTables();
  const curves = chosen.map(code => code.curve).filter(Boolean), unmeasured = chosen.filter(code => !code.curve);
  document.querySelector("section").hidden = !curves.length;
  document.querySelector("output").textContent =
    unmeasured.length ? `No curve was measured for ${unmeasured.map(code => code.name).join(", ")}.` : "";
  if (curves.length) drawCurves(document.querySelector(".chart"), curves);
}

picker.form.addEventListener("submit", event => {
  event.preventDefault();
  choose([...asked(), picker.value]);
});
addEventListener("hashchange", show);
onResize(show);
