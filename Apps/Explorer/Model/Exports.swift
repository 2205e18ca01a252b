// Most panes and controllers show rows, or go on from one.
@_exported import ExplorerRows
