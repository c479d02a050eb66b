"""How a world map is written. Each box has `owner=armies` above the code of its country."""

UNKNOWN = "?"
# Stars replace a count that is too long for its box. The count is then in the legend.
TOO_LONG = "*"
COMPACT_WIDTH = 5
# The name that the legend gives to a board that has none.
UNNAMED = "custom"
