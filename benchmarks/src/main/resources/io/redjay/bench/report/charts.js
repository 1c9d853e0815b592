// The ECharts options for each chart. Charts.java calls draw, and provides written(unit, value).

// ECharts schedules animations, which a still picture never runs.
function setTimeout() {}
function clearTimeout() {}

// Middle tones on no background, so that a chart reads on a white page and on a dark one.
const INK = '#757e88';
const RULE = 'rgba(128,128,128,0.25)';
const COLOURS = ['#2f81f7', '#d9730d', '#2da160', '#a371f7', '#1b9aaa', '#b08800'];
const MISSED = '#e5484d';
const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle', 'emptyRect'];
const TEXT = { color: INK, fontSize: 12 };
const WIDTH = 860;

// On average, in the widest font that a reader is likely to have.
const WIDEST_LETTER = 7;

function draw(chart, json) {
  // This version of ECharts copies text into SVG as it is.
  const data = JSON.parse(json, (key, value) => (typeof value === 'string' ? echarts.format.encodeHTML(value) : value));
  const option = { plot: plot, ratios: ratios, headline: headline }[chart](data);
  const picture = echarts.init(null, null, { renderer: 'svg', ssr: true, width: WIDTH, height: option.pictureHeight });
  picture.setOption(Object.assign({ animation: false, color: COLOURS, textStyle: TEXT }, option));
  const svg = picture.renderToSVGString();
  picture.dispose();
  return svg;
}

function title(text, left) {
  return { text: text, left: left, textStyle: { color: INK, fontSize: 14 } };
}

function valueAxis(type, unit, more) {
  const axisLabel = { color: INK, formatter: (value) => written(unit, value) };
  return Object.assign({ type: type, axisLabel: axisLabel, splitLine: { lineStyle: { color: RULE } } }, more);
}

function namesAxis(names, more) {
  const axis = {
    type: 'category',
    data: names,
    axisLabel: { color: INK, interval: 0 },
    axisTick: { show: false },
    axisLine: { lineStyle: { color: RULE } },
  };
  return Object.assign(axis, more);
}

function valueLabel(formatter) {
  return { show: true, position: 'right', color: INK, fontSize: 11, formatter: formatter };
}

function plot(data) {
  const option = data.shape === 'BARS' ? bars(data) : lines(data);
  option.title = title(data.title, 0);
  option.legend = { show: data.series.length > 1, top: 26, left: 0, itemGap: 32, textStyle: TEXT };
  return option;
}

function lines(data) {
  const linear = data.shape === 'CURVES';
  const name = { name: data.stepsTitle, nameLocation: 'middle', nameGap: 28, nameTextStyle: TEXT };
  return {
    pictureHeight: 400,
    grid: { left: 64, right: 24, top: 84, bottom: 48 },
    xAxis: linear ? valueAxis('value', 'COUNT', name) : namesAxis(data.steps, name),
    yAxis: valueAxis(data.shape === 'LOG_LINES' ? 'log' : 'value', data.unit),
    series: data.series.map((series, index) => ({
      type: 'line',
      name: series.name,
      symbol: SYMBOLS[index % SYMBOLS.length],
      symbolSize: 8,
      showAllSymbol: true,
      data: series.values.map((value, step) => (linear ? [Number(data.steps[step]), value] : value)),
    })),
  };
}

function bars(data) {
  const top = data.series.length > 1 ? 56 : 32;
  return {
    pictureHeight: top + 32 + data.steps.length * (14 + 16 * data.series.length),
    grid: { left: 16 + WIDEST_LETTER * Math.max.apply(null, data.steps.map((step) => step.length)), right: 72, top: top, bottom: 28 },
    xAxis: valueAxis('value', data.unit),
    yAxis: namesAxis(data.steps, { inverse: true }),
    series: data.series.map((series) => ({
      type: 'bar',
      name: series.name,
      barWidth: 14,
      barGap: '15%',
      label: valueLabel((point) => written(data.unit, point.value)),
      data: series.values,
    })),
  };
}

function ratios(rows) {
  const names = rows.map((row) => row.name);
  const stripes = { show: true, interval: 0, areaStyle: { color: ['rgba(128,128,128,0.08)', 'rgba(0,0,0,0)'] } };
  const peers = rows.filter((row) => row.peer).map((row) => row.peer.value);
  const decade = (round, value) => Math.pow(10, round(Math.log10(value)));
  const mark = (value, unit) => ({
    symbol: 'none',
    lineStyle: { color: INK },
    label: { position: 'start', color: INK, fontSize: 11, formatter: written(unit, value) },
    data: [{ xAxis: value }],
  });
  // Colour and shape both tell a missed target.
  const point = (row, value, target) => ({
    value: value,
    label: { position: value < target ? 'left' : 'right' },
    symbol: row.missed ? 'diamond' : 'circle',
    itemStyle: { color: row.missed ? MISSED : COLOURS[0], opacity: 1 },
  });
  const dots = (panel, unit, target, values) => ({
    type: 'scatter',
    xAxisIndex: panel,
    yAxisIndex: panel,
    symbolSize: 10,
    label: valueLabel((each) => written(unit, each.value)),
    markLine: mark(target, unit),
    data: rows.map((row) => point(row, values(row), target)),
  });
  const key = {
    text: 'Red diamond: the row misses its target',
    show: rows.some((row) => row.missed),
    top: 2,
    textStyle: { color: MISSED, fontSize: 11, fontWeight: 'normal' },
  };
  return {
    pictureHeight: 76 + 19 * rows.length,
    title: [title('Times the best peer', 265), title('Share of the limit', 605), key],
    grid: [
      { left: 270, width: 290, top: 46, bottom: 30 },
      { left: 610, width: 205, top: 46, bottom: 30 },
    ],
    xAxis: [
      valueAxis('log', 'TIMES', {
        min: decade(Math.floor, Math.min.apply(null, peers.concat(1)) / 2.5),
        max: decade(Math.ceil, Math.max.apply(null, peers.concat(10))),
        axisLine: { show: false },
      }),
      valueAxis('value', 'PERCENT', {
        gridIndex: 1,
        splitNumber: 3,
        min: 0,
        max: (seen) => 50 * Math.ceil((seen.max > 100 ? seen.max : 100) / 50),
      }),
    ],
    yAxis: [
      namesAxis(names, { inverse: true, splitArea: stripes }),
      namesAxis(names, { inverse: true, splitArea: stripes, gridIndex: 1, axisLabel: { show: false } }),
    ],
    series: [
      dots(0, 'TIMES', 2, (row) => (row.peer ? row.peer.value : null)),
      dots(1, 'PERCENT', 85, (row) => (row.limit ? 100 * row.limit.value : null)),
    ],
  };
}

function headline(rows) {
  const option = bars({
    unit: 'TIMES',
    steps: rows.map((row) => row.name),
    series: [{ values: rows.map((row) => row.peer.value) }],
  });
  option.title = title('Throughput, as a multiple of the best peer', 0);
  option.grid.right = 280;
  option.series[0].label = valueLabel((bar) => written('TIMES', bar.value) + ' ' + rows[bar.dataIndex].peer.rival);
  return option;
}
