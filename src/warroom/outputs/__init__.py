"""Ways to render a canvas. None knows which game it has."""
