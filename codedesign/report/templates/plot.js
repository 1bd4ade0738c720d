// Charts are drawn at the width of the page, so that their text keeps its size on a phone.
const COLOURS = ["#1f6fb5", "#b85c00", "#24784b", "#8a4fbf", "#b5344c", "#00798c"], GREY = "#556070";
const colour = series => COLOURS[series % COLOURS.length];

/** Strings among the children become text, never markup. */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Return at most about `count` round values that span the given ones, each with its label. */
function linearTicks(values, count, leastStep) {
  const low = Math.min(...values), high = Math.max(...values), rough = Math.max(leastStep, (high - low) / count);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map(factor => factor * decade).find(step => step >= rough * 0.999);
  const first = Math.floor(low / step + 1e-9), last = Math.max(first + 1, Math.ceil(high / step - 1e-9));
  return Array.from({length: last - first + 1}, (_, at) => Number(((first + at) * step).toPrecision(10)))
    .map(value => [value, String(value)]);
}

/** Fill a box with a legend and axes. Return the picture, and the functions from values to its pixels. */
function axes(box, {xLabel, xTicks, yLabel, yTicks, legend, height}) {
  const width = box.clientWidth, left = 66, right = width - 16, top = 16, bottom = height - 52;
  const scale = (ticks, from, to) => value => from + (to - from) * (value - ticks[0][0]) / (ticks.at(-1)[0] - ticks[0][0]);
  const x = scale(xTicks, left, right), y = scale(yTicks, bottom, top), middle = {"text-anchor": "middle"};
  const picture = svg("svg", {width, height, role: "group", "aria-label": `${yLabel} against ${xLabel}`},
    ...xTicks.flatMap(([value, label]) => [
      svg("path", {d: `M${x(value)} ${top}V${bottom}`, stroke: "#e4e8ed"}),
      svg("text", {x: x(value), y: bottom + 26, ...middle}, label),
    ]),
    ...yTicks.flatMap(([value, label]) => [
      svg("path", {d: `M${left} ${y(value)}H${right}`, stroke: "#e4e8ed"}),
      svg("text", {x: left - 14, y: y(value) + 4, "text-anchor": "end"}, label),
    ]),
    svg("text", {x: (left + right) / 2, y: height - 6, ...middle}, xLabel),
    svg("text", {transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, ...middle}, yLabel));
  const key = ([name, line]) =>
    html("li", {}, svg("svg", {width: 26, height: 8}, svg("path", {d: "M0 4H26", "stroke-width": 3, ...line})), name);
  box.replaceChildren(html("ul", {class: "legend"}, ...legend.map(key)), picture);
  return {picture, x, y};
}
