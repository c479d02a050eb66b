// Short notices at the bottom of the page, and copying to the clipboard.

const NOTICE_MILLISECONDS = 2500;
const WARNING_MILLISECONDS = 8000;
let noticeTimer = null;

function showNotice(text, milliseconds = NOTICE_MILLISECONDS) {
  byId("status").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    byId("status").textContent = "";
  }, milliseconds);
}

// Copy text to the clipboard, and return whether the browser allowed it.
async function writeToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is not served over HTTPS may have only the older way: copying a selection.
    const field = createElement("textarea", "visually-hidden", text);
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    return isCopied;
  }
}

// Copy text, and tell the reader. `noun` says what the text is, such as "map".
// `warning` is a sentence to add to the notice.
async function copyWithNotice(text, noun, warning = "") {
  const isCopied = await writeToClipboard(text);
  if (!isCopied) {
    showNotice("The browser does not allow copying.");
  } else if (warning) {
    showNotice(`The ${noun} is copied. ${warning}`, WARNING_MILLISECONDS);
  } else {
    showNotice(`The ${noun} is copied.`);
  }
}
