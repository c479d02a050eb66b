"""Drawing the parts of a map: boxes and lines, inline words, and the legend."""
