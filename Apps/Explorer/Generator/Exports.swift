// Endpoints and pages are part of most signatures here.
@_exported import ExplorerCatalog
@_exported import LibrettoPagination
