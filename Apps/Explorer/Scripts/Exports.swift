// Its errors are part of the signatures here.
@_exported import ExplorerSystem
