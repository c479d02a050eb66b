// Short notices at the bottom of the page, and copying to the clipboard.

const NOTICE_MILLISECONDS = 2500;
let noticeTimer = null;

function showNotice(text) {
  byId("status").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    byId("status").textContent = "";
  }, NOTICE_MILLISECONDS);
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
async function copyWithNotice(text, noun) {
  if (await writeToClipboard(text)) {
    showNotice(`The ${noun} is copied.`);
  } else {
    showNotice("The browser does not allow copying.");
  }
}
