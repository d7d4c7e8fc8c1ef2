// Counts the round clock down from the time that the server said was left, so this device's own clock need not be right.
const ends = new WeakMap();
const two = (number) => String(number).padStart(2, "0");

setInterval(() => {
  for (const clock of document.querySelectorAll(".round[data-left]")) {
    const { left } = clock.dataset;
    if (ends.get(clock)?.left !== left) ends.set(clock, { left, at: Date.now() + Number(left) });
    const seconds = Math.max(0, Math.ceil((ends.get(clock).at - Date.now()) / 1000));
    const minutes = Math.floor(seconds / 60);
    const text = `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("over", !seconds);
  }
}, 250);
