"""Maps that look like maps. This package knows no game.

A game describes its board as a `Geography`, and one moment as a `Scene`. The geography becomes
`Regions`, which `paint/` combines with the scene to make a `Drawing`.
"""
