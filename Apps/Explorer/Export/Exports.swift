// Swift is one of the exports, and they all fail with its error.
@_exported import ExplorerGenerator
