// Its errors and threads are part of the signatures here.
@_exported import ExplorerSystem
