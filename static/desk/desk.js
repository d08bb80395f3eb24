// Small comforts. Every page works without them.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  navigator.clipboard?.writeText(field.value).then(() => (button.textContent = button.dataset.done), () => {});
});

document.addEventListener("DOMContentLoaded", () => {
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  // Counted from the server's figure, since a phone's own clock may be wrong.
  const end = Date.now() + 1000 * Number(clock.dataset.secondsLeft);
  const two = (number) => String(number).padStart(2, "0");
  const show = () => {
    const left = Math.max(0, Math.round((end - Date.now()) / 1000));
    const days = Math.floor(left / 86400);
    const time = `${two(Math.floor(left / 3600) % 24)}:${two(Math.floor(left / 60) % 60)}:${two(left % 60)}`;
    clock.textContent = days ? `${days} ${clock.dataset.days} ${time}` : time;
  };
  show();
  setInterval(show, 1000);
});
