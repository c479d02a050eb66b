// The light and dark themes. The reader's choice is remembered if the browser allows that.

const THEME_STORAGE_KEY = "warroom-theme";

// The theme that the reader last chose, or null.
function savedTheme() {
  try {
    return localStorage.getItem(THEME_STORAGE_KEY);
  } catch {
    // Some browsers give no storage to a file, or to a page inside another page.
    return null;
  }
}

function saveTheme(theme) {
  try {
    localStorage.setItem(THEME_STORAGE_KEY, theme);
  } catch {
    // The choice then lasts only until the page is closed.
  }
}

function showTheme(theme) {
  document.documentElement.dataset.theme = theme;
  byId("theme").setAttribute("aria-pressed", theme === "dark");
}

function toggleTheme() {
  const isDark = byId("theme").getAttribute("aria-pressed") === "true";
  const theme = isDark ? "light" : "dark";
  showTheme(theme);
  saveTheme(theme);
}

// Use the saved theme. If there is none, the page follows the system.
function restoreTheme() {
  const theme = savedTheme();
  if (theme === "light" || theme === "dark") {
    showTheme(theme);
  } else {
    byId("theme").setAttribute("aria-pressed", matchMedia("(prefers-color-scheme: dark)").matches);
  }
}

// This runs before the game is unpacked, so that a large page does not wait in the wrong theme.
restoreTheme();
