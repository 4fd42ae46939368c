"""What many games have in common, to build on: matches of several deals, and trick-taking."""
