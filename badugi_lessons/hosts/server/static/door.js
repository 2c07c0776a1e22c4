// A second press of Join would find its own name taken.
const button = document.querySelector("form button");
button?.form.addEventListener("submit", () => setTimeout(() => (button.disabled = true)));
addEventListener("pageshow", () => button && (button.disabled = false));
