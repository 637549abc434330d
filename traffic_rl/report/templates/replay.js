// Draws the ReplayData of report/replay.py.
(() => {
  const data = JSON.parse(document.getElementById("replay-data").textContent);
  const [playButton, slider, clock, speed, zoom] = ["play", "slider", "clock", "speed", "zoom"].map(
    (name) => document.getElementById("replay-" + name));
  const SAMPLE_SIZE = 4; // x, y, bearing, standing.
  const LANE_WIDTH_M = 3.2;
  const PERSON_LENGTH_M = 0.5;
  const TICK_INTERVAL_MS = 33;
  const lastFrame = data.frame_count - 1;
  const aspectColors = { g: data.aspect_colors.green, y: data.aspect_colors.yellow, r: data.aspect_colors.red };
  let frame = 0; // Fractional between two samples.
  let timer = null;
  let previousTickMs = 0;

  const panes = [...document.querySelectorAll(".pane")].map((pane, index) => {
    const runSelect = pane.querySelector("select");
    data.runs.forEach((run) => runSelect.add(new Option(run.label)));
    runSelect.selectedIndex = index;
    runSelect.onchange = drawFrame;
    return { runSelect, canvas: pane.querySelector("canvas"), counter: pane.querySelector("output") };
  });

  function drawLine(context, points, color, widthM) {
    context.beginPath();
    points.forEach(([x, y]) => context.lineTo(x, y));
    context.strokeStyle = color;
    context.lineWidth = widthM * data.units_per_m;
    context.stroke();
  }

  function drawLanes(context) {
    for (const [kind, points] of data.lanes) {
      if (kind === "path" || kind === "crossing") drawLine(context, points, "#e9ecef", 2);
    }
    for (const [kind, points] of data.lanes) {
      if (kind === "normal" || kind === "internal") drawLine(context, points, "#d3d8de", kind === "normal" ? 3 : 3.4);
    }
  }

  // Draws a bar across the end of the lane, with one segment per link.
  function drawSignalHead(context, kind, points, links, state) {
    if (kind === "crossing") return drawLine(context, points, aspectColors[state[links[0]]] + "70", 2.5);
    const [[x0, y0], [x, y]] = points.slice(-2);
    const scale = LANE_WIDTH_M * data.units_per_m / (Math.hypot(x - x0, y - y0) || 1);
    const dx = (x - x0) * scale;
    const dy = (y - y0) * scale;
    const getPoint = (share) => [x + dx * 0.4 + dy * (0.5 - share), y + dy * 0.4 - dx * (0.5 - share)];
    links.forEach((link, i) => {
      const segment = [getPoint(i / links.length), getPoint((i + 1) / links.length)];
      drawLine(context, segment, aspectColors[state[link]], state[link] === "r" ? 2.6 : 1.5);
    });
  }

  // Returns the number of standing vehicles in view.
  function drawTracks(context, tracks) {
    const fraction = frame % 1;
    let standingCount = 0;
    for (const [firstFrame, lengthM, samples] of tracks) {
      const i = SAMPLE_SIZE * Math.floor(frame - firstFrame);
      if (i < 0 || i >= samples.length) continue;
      const j = Math.min(i + SAMPLE_SIZE, samples.length - SAMPLE_SIZE);
      const [x, y] = [0, 1].map((k) => samples[i + k] + fraction * (samples[j + k] - samples[i + k]));
      const turnDeg = ((samples[j + 2] - samples[i + 2] + 540) % 360) - 180;
      const bearing = (samples[i + 2] + fraction * turnDeg) * Math.PI / 180;
      const length = Math.max(lengthM, 1.2) * data.units_per_m;
      const rear = [x - length * Math.sin(bearing), y - length * Math.cos(bearing)];
      const isStanding = samples[i + 3] === 1;
      drawLine(context, [[x, y], rear], isStanding ? "#14181d" : "#3d8fd1", lengthM < 2.5 ? 1.2 : 2.1);
      const isInView = Math.max(Math.abs(x), Math.abs(y)) <= zoom.value * data.units_per_m;
      if (isStanding && isInView && lengthM > PERSON_LENGTH_M) standingCount += 1;
    }
    return standingCount;
  }

  function drawPane({ runSelect, canvas, counter }) {
    const run = data.runs[runSelect.selectedIndex];
    const context = canvas.getContext("2d");
    const scale = canvas.width / (2 * zoom.value * data.units_per_m);
    context.resetTransform();
    context.fillStyle = "#f7f8f9";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
    drawLanes(context);
    const states = new Map(
      run.states.map(([signalId, changes]) => [signalId, changes.findLast(([time]) => time <= frame)?.[1]]));
    for (const [kind, points, signalId, links] of data.signal_heads) {
      if (states.get(signalId)) drawSignalHead(context, kind, points, links, states.get(signalId));
    }
    counter.textContent = drawTracks(context, run.tracks) + " standing";
    canvas.style.borderTopColor = run.color;
  }

  function formatClockTime(seconds) {
    const padField = (value) => String(value % 60).padStart(2, "0");
    return `${Math.floor(seconds / 3600)}:${padField(Math.floor(seconds / 60))}:${padField(seconds)}`;
  }

  function drawFrame() {
    panes.forEach(drawPane);
    slider.value = frame;
    clock.textContent = formatClockTime(Math.floor(data.begin_s + frame));
  }

  function setPlaying(isPlaying) {
    clearInterval(timer);
    previousTickMs = performance.now();
    timer = isPlaying ? setInterval(advanceFrame, TICK_INTERVAL_MS) : null;
    playButton.textContent = isPlaying ? "Pause" : "Play";
  }

  function advanceFrame() {
    const tickMs = performance.now();
    frame = Math.min(frame + (tickMs - previousTickMs) / 1000 * speed.value, lastFrame);
    previousTickMs = tickMs;
    if (frame >= lastFrame) setPlaying(false);
    drawFrame();
  }

  slider.max = lastFrame;
  slider.oninput = () => {
    frame = Number(slider.value);
    drawFrame();
  };
  zoom.onchange = drawFrame;
  playButton.onclick = () => {
    if (frame >= lastFrame) frame = 0;
    setPlaying(timer === null);
  };
  drawFrame();
})();
