// `Data` and `URL` are part of every signature here. FoundationEssentials has both and does not link ICU.
#if canImport(FoundationEssentials)
@_exported import FoundationEssentials
#else
@_exported import Foundation
#endif
