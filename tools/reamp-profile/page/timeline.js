// Times are in nanoseconds, and lengths in CSS pixels.
const NAME_WIDTH = 120, AXIS_HEIGHT = 24, LANE_HEIGHT = 24, TRACK_GAP = 8, SHORTEST_VIEW = 200;

function timeText(time, resolution = time / 100) {
  const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => time >= size) ?? [1, "ns"];
  const decimals = Math.max(0, Math.ceil(Math.log10(size / Math.max(resolution, 1))));
  return `${(time / size).toFixed(decimals)} ${unit}`;
}

// A span that begins within another goes to the lane below.
function lanesOf(spans) {
  const lanes = [];
  for (const [begin, length, label, count] of spans) {
    let lane = lanes.find(lane => lane.at(-1).end <= begin + 2);
    if (!lane) lanes.push(lane = []);
    lane.push({begin, end: begin + length, label, count});
  }
  return lanes;
}

class Timeline {
  constructor({length, tracks, labels}, canvas, range, details) {
    Object.assign(this, {length: Math.max(length, SHORTEST_VIEW), labels, canvas, range, details, lanes: []});
    let top = AXIS_HEIGHT;
    for (const track of tracks) {
      lanesOf(track.spans).forEach((spans, i) => {
        this.lanes.push({spans, top, name: i === 0 ? track.name : ""});
        top += LANE_HEIGHT;
      });
      top += TRACK_GAP;
    }
    canvas.style.height = `${top}px`;
    this.listen();
    this.show(0, Infinity);
  }

  get plotWidth() { return Math.max(this.canvas.clientWidth - NAME_WIDTH - 8, 1); }
  xOf(time) { return NAME_WIDTH + (time - this.from) / this.width * this.plotWidth; }
  timeAt(x) { return this.from + (x - NAME_WIDTH) / this.plotWidth * this.width; }

  show(from, width) {
    this.width = Math.min(Math.max(width, SHORTEST_VIEW), this.length);
    this.from = Math.min(Math.max(from, 0), this.length - this.width);
    this.range.textContent = `${timeText(this.width)}, from ${timeText(this.from, this.width / 100)}`;
    this.draw();
  }

  zoom(factor, around = this.from + this.width / 2) {
    factor = Math.max(factor, SHORTEST_VIEW / this.width);
    this.show(around - (around - this.from) * factor, this.width * factor);
  }

  spanAt({offsetX: x, offsetY: y}) {
    const spans = this.lanes.find(({top}) => y >= top && y < top + LANE_HEIGHT)?.spans ?? [];
    const within = slack => spans.find(span => x >= this.xOf(span.begin) - slack && x <= this.xOf(span.end) + slack);
    return x < NAME_WIDTH ? undefined : within(0) ?? within(3);
  }

  describe(span) {
    const {name, details} = this.labels[span.label], length = span.end - span.begin;
    const merged = span.count > 1 ? ` (the longest of ${span.count} spans, which are drawn as one)` : "";
    const facts = ["why", "bytes", "from", "to", "kernel", "function", "file", "extent", "tile"]
      .filter(key => key in details).map(key => `${key}: ${details[key]}`);
    this.details.textContent =
      `${name}${merged}: ${timeText(length)}, at ${timeText(span.begin, length / 10)}\n${facts.join("  ·  ")}`;
  }

  listen() {
    const canvas = this.canvas;
    let grabbed = null;
    canvas.addEventListener("wheel", event => {
      event.preventDefault();
      this.zoom(2 ** (event.deltaY * (event.deltaMode ? 0.1 : 0.004)), this.timeAt(event.offsetX));
    }, {passive: false});
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      grabbed = this.timeAt(event.offsetX);
    };
    canvas.onlostpointercapture = () => grabbed = null;
    canvas.onpointermove = event => {
      if (grabbed !== null) return this.show(this.from + grabbed - this.timeAt(event.offsetX), this.width);
      const span = this.spanAt(event);
      if (span) this.describe(span);
    };
    canvas.ondblclick = event => {
      const span = this.spanAt(event);
      if (span) this.show(span.begin - (span.end - span.begin), 3 * (span.end - span.begin));
    };
    const move = steps => this.show(this.from + steps * this.width / 5, this.width);
    const keys = {"+": () => this.zoom(0.5), "-": () => this.zoom(2), "0": () => this.show(0, Infinity),
                  ArrowLeft: () => move(-1), ArrowRight: () => move(1)};
    canvas.onkeydown = event => keys[event.key]?.();
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.draw();
  }

  draw() {
    const canvas = this.canvas, pen = canvas.getContext("2d"), style = getComputedStyle(canvas);
    this.colours = new Map(["launch", "copy", "wait", "load", "call", "ink", "faint", "line"]
      .map(name => [name, style.getPropertyValue(`--${name}`)]));
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.drawAxis(pen);
    for (const lane of this.lanes) this.drawLane(pen, lane);
  }

  drawAxis(pen) {
    const least = this.width / this.plotWidth * 110, power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map(factor => factor * power).find(step => step >= least);
    for (let tick = Math.ceil(this.from / step) * step; tick <= this.from + this.width; tick += step) {
      pen.fillStyle = this.colours.get("line");
      pen.fillRect(Math.round(this.xOf(tick)), 4, 1, this.canvas.clientHeight);
      pen.fillStyle = this.colours.get("faint");
      pen.fillText(timeText(tick, step), this.xOf(tick) + 4, AXIS_HEIGHT / 2);
    }
  }

  drawLane(pen, {spans, top, name}) {
    const middle = top + LANE_HEIGHT / 2 - 1;
    pen.fillStyle = this.colours.get("ink");
    pen.fillText(name, 8, middle, NAME_WIDTH - 16);
    let painted = 0;
    for (const span of spans) {
      const left = Math.max(this.xOf(span.begin), NAME_WIDTH);
      const right = Math.min(this.xOf(span.end), NAME_WIDTH + this.plotWidth);
      if (right < left || right < painted) continue;
      const label = this.labels[span.label], width = Math.max(right - left - (right - left > 4 ? 1 : 0), 1);
      pen.fillStyle = this.colours.get(label.category) ?? this.colours.get("call");
      pen.fillRect(left, top, width, LANE_HEIGHT - 2);
      painted = left + 1;
      if (width < 30) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, width - 3, LANE_HEIGHT);
      pen.clip();
      pen.fillStyle = "#fff";
      pen.fillText(label.name, left + 4, middle);
      pen.restore();
    }
  }
}
