// A figurine is one cell wide, which on a phone is too small to tell a bishop from a pawn. So where one has a square
// to itself, it is drawn again, larger, on a canvas over the terminal.

const FIGURINE = /[\u2654-\u265f]/;
const AS_TEXT = "\ufe0e"; // without this, a phone may draw the pawn as an emoji
const SCALE = 2.6;

export function enlargeFigurines(terminal) {
  const canvas = document.createElement("canvas");
  const area = terminal.element.querySelector(".xterm-screen");
  canvas.className = "figurines";
  area.append(canvas);
  let drawn = "";
  terminal.onRender(() => {
    const found = [...figurinesOf(terminal)];
    const wanted = JSON.stringify([found, area.style.cssText, devicePixelRatio]);
    if (wanted === drawn) return;
    drawn = wanted;
    canvas.hidden = !found.length;
    if (canvas.hidden) return;
    canvas.width = area.clientWidth * devicePixelRatio;
    canvas.height = area.clientHeight * devicePixelRatio;
    const [width, height] = [canvas.width / terminal.cols, canvas.height / terminal.rows];
    const context = canvas.getContext("2d");
    context.font = `${SCALE * terminal.options.fontSize * devicePixelRatio}px ${terminal.options.fontFamily}`;
    context.textAlign = "center";
    for (const { x, y, text, ink, paper } of found) {
      const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = context.measureText(text);
      context.fillStyle = paper;
      context.fillRect((x - 1) * width, y * height, 3 * width, height);
      context.fillStyle = ink;
      context.fillText(text, (x + 0.5) * width, (y + 0.5) * height + (above - below) / 2);
    }
  });
}

function* figurinesOf({ buffer, cols, rows }) {
  for (let y = 0; y < rows; y++) {
    const line = buffer.active.getLine(y);
    if (!FIGURINE.test(line.translateToString())) continue;
    for (let x = 2; x < cols - 2; x++) {
      const cell = line.getCell(x);
      if (!FIGURINE.test(cell.getChars()) || !cell.isFgRGB() || !cell.isBgRGB() || cell.isInverse()) continue;
      // The outer cells of its square may hold the cursor's brackets.
      const isFree = (step) => {
        const other = line.getCell(x + step);
        const isTaken = Math.abs(step) === 1 ? other.getChars().trim() : FIGURINE.test(other.getChars());
        return other.getBgColor() === cell.getBgColor() && !isTaken;
      };
      if ([-2, -1, 1, 2].every(isFree)) {
        yield { x, y, text: cell.getChars() + AS_TEXT, ink: colour(cell.getFgColor()), paper: colour(cell.getBgColor()) };
      }
    }
  }
}

const colour = (number) => `#${number.toString(16).padStart(6, "0")}`;
