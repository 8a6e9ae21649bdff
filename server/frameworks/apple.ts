import type { Framework } from './kit/framework.ts';

/** UIKit, AppKit and SwiftUI, and the attributes of Swift itself. */
export const apple: Framework = {
  annotations: 'IBAction',
  hooks:
    'viewDid* viewWill* loadView awakeFromNib applicationDid* applicationWill* makeUIView* updateUIView* makeNSView* updateNSView*',
  passive: 'available discardableResult inlinable usableFromInline frozen MainActor preconcurrency _disfavoredOverload',
};
