/** Plot word error rates against noise. Where no error was seen, a hollow mark shows the top of the interval. */
function drawCurves(box, curves) {
  const DASHES = ["none", "7 3", "2 3"];
  const line = at => ({stroke: colour(at), "stroke-dasharray": DASHES[Math.floor(at / COLOURS.length) % DASHES.length]});
  const points = curves.flatMap(curve => curve.points);
  const decades = Math.max(1, Math.ceil(-Math.log10(Math.min(...points.map(point => point.low || point.high)))));
  const {picture, x, y} = axes(box, {
    xLabel: "noise σ",
    xTicks: linearTicks(points.map(point => point.sigma), box.clientWidth / 80, 0.01),
    yLabel: "word error rate",
    yTicks: Array.from({length: decades + 1}, (_, at) => [at - decades, at < decades ? `1e${at - decades}` : "1"]),
    legend: curves.map((curve, at) => [curve.name, line(at)]),
    height: 380,
  });
  const height = rate => y(Math.log10(rate));
  curves.forEach((curve, at) => {
    const seen = curve.points.filter(point => point.rate), stroke = colour(at);
    const path = seen.map(point => `${x(point.sigma)},${height(point.rate)}`).join(" ");
    picture.append(
      svg("polyline", {points: path, fill: "none", "stroke-width": 2, ...line(at)}),
      ...seen.map(({sigma, low, high}) => svg("path", {d: `M${x(sigma)} ${height(low)}V${height(high)}`, stroke})),
      // Hollow marks of different codes coincide, so each is a little wider than the one before.
      ...curve.points.map(({sigma, rate, high, title}) => svg("circle",
        {cx: x(sigma), cy: height(rate || high), r: rate ? 3.5 : 4 + 2 * at, stroke, fill: rate ? stroke : "none"},
        svg("title", {}, `${curve.name}. ${title}`))));
  });
}
