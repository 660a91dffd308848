/**
 * Sees that the page either starts, or says why not. It is in the first document, so it cannot be
 * lost by itself, and is in ES5, so any browser can run it.
 *
 * When a file fails or stalls, it loads the page again, and what has arrived comes from the cache.
 * It first asks whether the server is there, since a browser's own error page never tries again.
 */
(function () {
  var note = /** @type {HTMLElement} */ (document.getElementById("loading"));
  var needs = note.getAttribute("data-needs") || "";
  if (!(window.HTMLDialogElement && window.CSS && CSS.supports(needs))) {
    note.textContent = note.getAttribute("data-too-old");
    window.stop();
    return;
  }

  var LEAST_PATIENCE_MS = 2500;
  // A slow link looks like a stall, so each try is given longer. The count outlives the reload.
  var tries = (history.state && history.state.tries) || 0;
  var patienceMs = LEAST_PATIENCE_MS * (1 + tries);
  var hasFailed = false;
  var arrived = 0;
  var progressMs = Date.now();
  var isAsking = false;

  function onError(/** @type {Event} */ event) {
    var file = event.target;
    var isStyle = file instanceof HTMLLinkElement && file.rel === "stylesheet";
    hasFailed = hasFailed || isStyle || file instanceof HTMLScriptElement;
  }

  function isSettled() {
    return !note.isConnected && !hasFailed;
  }

  function tryAgain() {
    var request = new XMLHttpRequest();
    request.open("GET", "/alive");
    request.timeout = patienceMs;
    request.onloadend = function () {
      isAsking = false;
      if (request.status && !isSettled()) {
        isAsking = true;
        history.replaceState({ tries: tries + 1 }, "");
        location.reload();
        setTimeout(tryAgain, patienceMs); // The reload can be lost too.
      }
    };
    isAsking = true;
    note.textContent = note.getAttribute("data-retrying");
    request.send();
  }

  addEventListener("error", onError, true);
  var watch = setInterval(function () {
    var files = performance.getEntriesByType("resource").filter(function (entry) {
      return !/alive$/.test(entry.name);
    });
    if (files.length > arrived) {
      arrived = files.length;
      progressMs = Date.now();
    }
    if (isSettled()) {
      clearInterval(watch);
    } else if (!isAsking && (hasFailed || Date.now() - progressMs > patienceMs)) {
      tryAgain();
    }
  }, 500);
})();
