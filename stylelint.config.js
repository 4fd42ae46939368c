// Holds the page's styles to the browsers that docs/browsers.md names. The TV loads none of style/play/.

// The plugin is wrong about these: it takes minmax() for max(), and any :not() for a list. The last two
// are hints, which a browser may pass over.
const ignore = ["css-math-functions", "css-not-sel-list", "css-touch-action", "text-size-adjust"];
const within = (...browsers) => ({
  "plugin/no-unsupported-browser-features": [true, { browsers, ignore, ignorePartialSupport: true }],
});
const PHONES = ["safari 16.4", "firefox 121"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    ...within("chrome 76", ...PHONES),
    // Newer than Chromium 76, and unknown to the plugin.
    "function-disallowed-list": ["min", "max", "clamp"],
    "property-disallowed-list": [/^(translate|rotate|scale|inset|aspect-ratio|accent-color)$/, /-(inline|block)$/],
  },
  overrides: [
    {
      files: ["**/style/play/*.css"],
      rules: { ...within("chrome 111", ...PHONES), "function-disallowed-list": null, "property-disallowed-list": null },
    },
  ],
};
