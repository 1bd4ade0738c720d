const box = document.querySelector(".chart"), caption = document.querySelector("figcaption output");
const families = [...new Set(records.map(record => record.family))].sort();
const RADIUS = 11, SPACING = 2 * RADIUS + 2, RATE_STEPS = 1e4;

/** Split the codes into runs along an axis, such that the first members of any two are a mark apart. */
function runs(codes, pixel) {
  const found = [];
  for (const code of [...codes].sort((a, b) => pixel(a) - pixel(b))) {
    if (found.length && pixel(code) - pixel(found.at(-1)[0]) < SPACING) found.at(-1).push(code);
    else found.push([code]);
  }
  return found;
}

const roundedDown = code => Math.floor(code.rate * RATE_STEPS) / RATE_STEPS;
const range = (low, high) => low === high ? low : `${low} to ${high}`;

/** Return the link and the description of a mark. The limits of several codes take in no others. */
function target(codes) {
  const [first] = codes, distances = codes.map(code => code.distance);
  const bound = codes.some(code => "bound" in code.row.dataset) ? "at least " : "";
  if (codes.length === 1) {
    const about = `length ${first.length}, distance ${bound}${first.distance}, rate ${first.rate.toFixed(4)}`;
    return [first.row.querySelector("a").getAttribute("href"), `${first.name}: ${about}`];
  }
  const limits = {
    min_distance: Math.min(...distances),
    max_distance: Math.max(...distances),
    min_rate: Math.max(roundedDown(first), form.elements.min_rate.value),
    max_rate: Math.min(Math.ceil(Math.max(...codes.map(code => code.rate)) * RATE_STEPS) / RATE_STEPS,
      form.elements.max_rate.value || 1),
  };
  const distance = range(limits.min_distance, limits.max_distance), rate = range(limits.min_rate, limits.max_rate);
  return [addressWith(limits), `${codes.length} codes: distance ${bound}${distance}, rate ${rate}`];
}

function mark(codes, cx, cy) {
  const [href, title] = target(codes), several = codes.length > 1;
  const alike = codes.every(code => code.family === codes[0].family);
  const ink = alike ? colour(families.indexOf(codes[0].family)) : GREY;
  const [fill, digits] = codes.some(code => "bound" in code.row.dataset) ? ["#fff", ink] : [ink, "#fff"];
  const link = svg("a", {href, tabindex: -1, "aria-label": title, "data-codes": codes.length},
    svg("title", {}, title),
    svg("circle", {cx, cy, r: several ? RADIUS : 5.5, fill, stroke: ink}),
    svg("rect", {x: cx - RADIUS, y: cy - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS, fill: "transparent"}),
    several ? svg("text", {x: cx, y: cy + 4, fill: digits, "font-size": 11, "text-anchor": "middle"}, codes.length) : "");
  for (const event of ["focus", "pointerenter"]) link.addEventListener(event, () => caption.textContent = title);
  return link;
}

function drawChart() {
  const codes = shown.filter(code => code.distance && code.rate >= 0), focused = box.contains(document.activeElement);
  const left = shown.length - codes.length;
  caption.textContent = left ? `Not plotted, for lack of an exact size or of two words: ${left}.` : "";
  if (box.parentElement.hidden = !codes.length) return;
  const height = box.clientWidth < 600 ? 380 : 420;
  const present = families.filter(family => codes.some(code => code.family === family));
  const legend = present.map(family => [family, {stroke: colour(families.indexOf(family))}]);
  const {picture, x, y} = axes(box, {
    xLabel: "minimum distance",
    xTicks: linearTicks(codes.map(code => code.distance), box.clientWidth / 45 - 1, 1),
    yLabel: "rate",
    yTicks: linearTicks(codes.flatMap(code => [roundedDown(code), code.rate]), 8, 0.001),
    legend: present.length > 1 ? [...legend, ["several families", {stroke: GREY}]] : legend,
    height,
  });
  const marks = runs(codes, code => x(code.distance)).flatMap(column =>
    runs(column, code => -y(roundedDown(code))).map(run => mark(run, x(column[0].distance), y(roundedDown(run[0])))));
  picture.append(...marks);
  marks[0].setAttribute("tabindex", 0);
  if (focused) marks[0].focus({preventScroll: true});
}

// The whole chart is one stop for the Tab key.
box.addEventListener("keydown", event => {
  const marks = [...box.querySelectorAll("a")], at = marks.indexOf(event.target);
  const steps = {ArrowRight: at + 1, ArrowUp: at + 1, ArrowLeft: at - 1, ArrowDown: at - 1, Home: 0, End: marks.length - 1};
  const next = marks[steps[event.key]];
  if (!next || event.altKey || event.metaKey) return;
  event.preventDefault();
  event.target.setAttribute("tabindex", -1);
  next.setAttribute("tabindex", 0);
  next.focus();
});

const ticks = [...table.querySelectorAll("input")];
const tickedStems = () => ticks.filter(tick => tick.checked).map(tick => tick.value);

function showTicked() {
  const wanted = new Set(address().get("codes")?.split(",")), notice = document.querySelector("#ticked");
  for (const tick of ticks) tick.checked = wanted.has(tick.value);
  const stems = tickedStems(), link = notice.firstElementChild;
  notice.hidden = !stems.length;
  link.href = `compare.html#codes=${stems}`;
  link.textContent = stems.length > 1 ? `Compare ${stems.length} codes` : "Compare 1 code with others";
}

function tick(stems) {
  history.replaceState(history.state, "", addressWith({codes: stems.join()}));
  showTicked();
}

table.addEventListener("change", () => tick(tickedStems()));
document.querySelector("#untick").addEventListener("click", event => {
  event.preventDefault();
  tick([]);
});
table.addEventListener("shown", showTicked);
table.addEventListener("shown", drawChart);
showTicked();
onResize(drawChart);
