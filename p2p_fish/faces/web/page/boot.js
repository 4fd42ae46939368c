// Runs first, in any browser however old. It loads the page again if one of its files didn't come, and tells a
// browser that is too old so. It is ES5, and imports nothing.

(function boot() {
  var RETRY_MS = 1000;
  var MOST_RETRIES = 3;
  var root = document.documentElement;
  /** @type {Record<string, string>} */
  var messages = {};

  /** @type {(code: string, english: string) => string} */
  var t = function (code, english) {
    return messages[code] || english;
  };

  /** Show one sentence in place of the page, in the browser's language if that can be fetched. @param {() => string} sentence */
  function tell(sentence) {
    var request = new XMLHttpRequest();
    request.onloadend = function () {
      var link = document.createElement("a");
      if (request.status === 200) messages = JSON.parse(request.responseText);
      link.href = location.href;
      link.onclick = location.reload.bind(location);
      link.className = "sorry";
      link.textContent = sentence();
      document.body.textContent = "";
      document.body.appendChild(link);
    };
    request.open("GET", "/words/" + navigator.language.slice(0, 2) + ".json");
    request.send();
  }

  // Chromium 76 brought Promise.allSettled, and is the oldest that shows the TV view.
  if (
    !(
      window.Promise &&
      "allSettled" in Promise &&
      window.Intl &&
      "ListFormat" in Intl &&
      "showModal" in document.createElement("dialog")
    )
  ) {
    root.setAttribute("data-too-old", "");
    window.addEventListener("load", function () {
      tell(function () {
        return t("page.too-old", "This browser is too old for the game. Update it, or use another device.");
      });
    });
    return;
  }
  if (!(CSS.supports("selector(:has(a))") && CSS.supports("width", "1cqw"))) root.setAttribute("data-only-tv", "");

  // The count of retries outlasts a reload in the window's name, which needs no leave to store anything.
  var retries = Number(window.name) || 0;
  var failed = false;
  window.addEventListener(
    "error",
    function (event) {
      var file = event.target;
      failed =
        failed ||
        event.error instanceof SyntaxError ||
        file instanceof HTMLScriptElement ||
        (file instanceof HTMLLinkElement && file.rel === "stylesheet");
    },
    true
  );

  function recover() {
    var again = retries < MOST_RETRIES && navigator.onLine;
    window.name = again ? String(retries + 1) : "";
    if (again) setTimeout(location.reload.bind(location), RETRY_MS * retries);
    else {
      tell(function () {
        return t("page.not-loaded", "The page didn't load. Check the Wi-Fi, and tap here to reload it.");
      });
    }
  }
  window.addEventListener("file-lost", recover);
  window.addEventListener("load", function () {
    if (failed) recover();
    else window.name = "";
  });
})();
